// Adds a file from `wayleap export --for unity` to Unity's navigation, in world space, while this component is enabled.
// It needs the package com.unity.nuget.newtonsoft-json.
using System;
using System.Collections.Generic;
using System.Linq;
using Newtonsoft.Json.Linq;
using UnityEngine;
using UnityEngine.AI;

public class WayleapImporter : MonoBehaviour
{
    const int Walkable = 0, Jump = 2, AreaCount = 32;

    public TextAsset file;
    public int agentTypeID;
    [Tooltip("Turn this off to add only the links, to a navmesh of your own.")]
    public bool addNavMesh = true;
    [Tooltip("Floor that is low or costly takes this area and those after it, and sets their costs.")]
    public int firstArea = 3;

    /// <summary>Each link's data, by its index.</summary>
    public Dictionary<int, JToken> Links { get; private set; }

    readonly Dictionary<int, NavMeshLinkData> connections = new Dictionary<int, NavMeshLinkData>();
    readonly Dictionary<int, NavMeshLinkInstance> open = new Dictionary<int, NavMeshLinkInstance>();
    NavMeshData data;
    NavMeshDataInstance floor;

    public static Vector3 ToVector(JToken values) => new Vector3((float)values[0], (float)values[1], (float)values[2]);

    /// <summary>The open link that an agent is on, from its currentOffMeshLinkData.</summary>
    public JToken LinkAt(OffMeshLinkData crossing) => open.Keys
        .OrderBy(index => Vector3.Distance(connections[index].startPosition, crossing.startPos)
            + Vector3.Distance(connections[index].endPosition, crossing.endPos))
        .Select(index => Links[index])
        .FirstOrDefault();

    /// <summary>A link that has a gate starts closed. One with an end on a prop cannot be opened.</summary>
    public void SetOpen(int index, bool isOpen)
    {
        if (!connections.ContainsKey(index) || isOpen == open.ContainsKey(index)) return;
        if (isOpen)
        {
            open[index] = NavMesh.AddLink(connections[index]);
            return;
        }
        NavMesh.RemoveLink(open[index]);
        open.Remove(index);
    }

    void OnEnable()
    {
        var export = JObject.Parse(file.text);
        if ((string)export.SelectToken("axes.handedness") != "left" || (string)export.SelectToken("axes.up") != "+y")
            throw new FormatException(file.name + " is not in Unity's axes. Export it with --for unity.");
        if (addNavMesh) AddNavMesh(export);
        Links = export["links"].ToDictionary(link => (int)link["index"]);
        foreach (var connection in export["navmesh"]["connections"])
        {
            var index = (int)connection["link"];
            connections[index] = new NavMeshLinkData
            {
                startPosition = ToVector(Links[index]["from"]),
                endPosition = ToVector(Links[index]["to"]),
                costModifier = (float)connection["cost"],
                bidirectional = false,
                area = Jump,
                agentTypeID = agentTypeID,
            };
            SetOpen(index, Links[index]["gate"] == null);
        }
    }

    void OnDisable()
    {
        foreach (var index in open.Keys.ToList()) SetOpen(index, false);
        connections.Clear();
        floor.Remove();
        Destroy(data);
    }

    // Unity takes no finished polygons, so it bakes them again. They are shrunk already, and need next to no radius.
    void AddNavMesh(JObject export)
    {
        var body = export["body"];
        var settings = NavMesh.GetSettingsByID(agentTypeID);
        settings.agentRadius = 0.01f;
        settings.agentHeight = (float)body[(float)body["crouchHeight"] > 0 ? "crouchHeight" : "height"];
        settings.agentClimb = (float)body["stepHeight"];
        // The steepest that Unity allows: a polygon over steps may be steeper than the body's limit.
        settings.agentSlope = 60;
        settings.minRegionArea = 0;
        settings.overrideVoxelSize = true;
        settings.voxelSize = (float)body["radius"] / 8;

        var vertices = export["navmesh"]["vertices"].Select(ToVector).ToArray();
        var bounds = new Bounds(vertices.FirstOrDefault(), Vector3.zero);
        foreach (var vertex in vertices) bounds.Encapsulate(vertex);
        bounds.Expand(2 * settings.agentHeight);
        var sources = export["navmesh"]["polygons"]
            .GroupBy(polygon => (int)polygon["area"])
            .Select(polygons => new NavMeshBuildSource
            {
                shape = NavMeshBuildSourceShape.Mesh,
                sourceObject = MeshOf(polygons, vertices),
                transform = Matrix4x4.identity,
                area = AreaFor(polygons.Key, (float)export["areas"][polygons.Key]["cost"]),
            })
            .ToList();
        data = NavMeshBuilder.BuildNavMeshData(settings, sources, bounds, Vector3.zero, Quaternion.identity);
        floor = NavMesh.AddNavMeshData(data);
        foreach (var source in sources) Destroy(source.sourceObject);
    }

    int AreaFor(int exported, float cost)
    {
        if (exported == 0) return Walkable;
        var area = firstArea + exported - 1;
        if (area >= AreaCount) throw new FormatException(file.name + " has more kinds of floor than Unity has areas.");
        NavMesh.SetAreaCost(area, Math.Max(cost, 1));
        return area;
    }

    static Mesh MeshOf(IEnumerable<JToken> polygons, Vector3[] vertices)
    {
        var triangles = new List<int>();
        foreach (var corners in polygons.Select(polygon => polygon["corners"].Values<int>().ToArray()))
            for (var last = 2; last < corners.Length; last++)
                triangles.AddRange(new[] { corners[0], corners[last - 1], corners[last] });
        var format = UnityEngine.Rendering.IndexFormat.UInt32;
        return new Mesh { indexFormat = format, vertices = vertices, triangles = triangles.ToArray() };
    }
}
