use crate::support::*;
use serde_json::json;
use wayleap::internals::*;

const SQUARE: &str = "v 0 0 0\nv 0 0 10\nv 10 0 10\nv 10 0 0\n";

fn summary(obj: &str) -> MeshSummary {
    let FileSummary::Mesh(summary) = inspect("A.OBJ", obj.as_bytes()).unwrap() else { panic!("not a mesh") };
    summary
}

fn mesh_refusal(obj: &str) -> String {
    refusal(&json!({ "version": 1, "level": { "mesh": { "url": "a.obj" } } }), &file("a.obj", obj))
}

#[test]
fn an_obj_reads_the_same_however_it_was_saved() {
    let clean = summary(&format!("{SQUARE}f 1 2 3 4\n"));
    assert_eq!((clean.triangles, clean.area, clean.max), (2, 100.0, [10.0, 0.0, 10.0]));
    for obj in [
        format!("\u{feff}{SQUARE}mtllib gone.mtl\nusemtl a\nf 1 2 3 4").replace('\n', "\r\n"),
        format!("# made by hand\n{SQUARE}v 99 99 99 1 0 0\nvn 0 1 0\n\n  f\t1/1/1 2//1 3/1 4 # the floor\n"),
        format!("{SQUARE}f -4 -3 \\\n -2 -1\nl 1 2\n"),
        format!("f 1 2 3 4\n{SQUARE}"),
        format!("# from D:\\maps\\\n{SQUARE}f 1 2 3 4 # to D:\\\n"),
        format!("mtllib D:\\maps\\\n{SQUARE}g yard\\\nf 1 2 \\ \n3 \\ # and last\n4\n"),
        format!("{SQUARE}f 1 2 3 4\n").replace('\n', "\r"),
    ] {
        assert_eq!(summary(&obj), clean, "{obj}");
    }
}

#[test]
fn a_concave_face_keeps_its_area_and_its_front() {
    let l_shape = "v 8 0 4\nv 8 0 0\nv 0 0 0\nv 0 0 8\nv 4 0 8\nv 4 0 4\nf 1 2 3 4 5 6\n";
    assert_near(summary(l_shape).area, 48.0, 1e-9);
    let level = level(json!({ "mesh": { "url": "a.obj" } }), &file("a.obj", l_shape));
    assert!(level.triangles().all(|triangle| triangle.normal == DVec3::Y || triangle.area() == 0.0));
}

#[test]
fn scale_and_up_turn_x_y_z_into_x_z_minus_y() {
    let level = level(
        json!({ "mesh": { "url": "a.obj", "scale": 0.5, "up": "z" } }),
        &file("a.obj", "v 2 4 6\nv 0 0 0\nv 0 1 0\nf 1 2 3"),
    );
    assert_eq!(level.mesh_triangles()[0].corners[0], DVec3::new(1.0, 3.0, -2.0));
}

#[test]
fn a_bad_mesh_is_refused_with_its_cause() {
    for (obj, words) in [
        (String::new(), "has no faces"),
        ("v 0 0 0\nv 0 nan 10\n".into(), "line 2: \"nan\" is not a finite number"),
        (format!("{SQUARE}f 1 2 \\\n3\nf 1 2 9\n"), "line 7: the face names vertex 9"),
        (format!("{SQUARE}f 1 2 3\nf 1 3"), "line 6: the file ends inside a face"),
        (format!("{SQUARE}f 1/1/1 2/1/1 3/1"), "line 5: the file ends inside a face"),
        (format!("{SQUARE}f 1//1 2//1 3//"), "line 5: the file ends inside a face"),
        (format!("{SQUARE}f 4 3 2 1\n"), "Set \"flip\" to true"),
        ("v 0 0 0\nv 10 0 0\nv 10 10 0\nf 1 2 3\n".into(), "set \"up\" to \"z\""),
        (SQUARE.replace("10", "10000") + "f 1 2 3 4", "centimetres"),
        (SQUARE.replace("10", "2000") + "f 1 2 3 4", "too large to bake"),
        (SQUARE.replace("10", "0.1") + "f 1 2 3 4", "no floor has room"),
    ] {
        assert!(mesh_refusal(&obj).contains(words), "{}", mesh_refusal(&obj));
    }
}

#[test]
fn an_obj_that_may_be_cut_in_its_last_face_is_noted() {
    let notes = |end: &str| read_level("a.obj", format!("{SQUARE}{end}").as_bytes(), Default::default()).unwrap().notes;
    assert!(notes("f 1 2 3")[0].contains("line 5 with no line break"));
    assert!(notes("f 1 2 3 4\n").is_empty() && notes("f 1 2 3 4 # the floor").is_empty());
}

#[test]
fn a_mesh_with_another_hash_is_refused() {
    // The SHA-256 of "abc", from FIPS 180-2.
    assert_eq!(file_hash(b"abc"), "ba7816bf8f01cfea");
    let obj = format!("{SQUARE}f 1 2 3 4");
    let with_hash = |hash: &str| json!({ "version": 1, "level": { "mesh": { "url": "a.obj", "hash": hash } } });
    assert!(simulate(&with_hash(&file_hash(obj.as_bytes())), &file("a.obj", obj.clone())).is_ok());
    assert!(refusal(&with_hash("ba7816bf8f01cfea"), &file("a.obj", obj)).starts_with("level.mesh.hash"));
}

#[test]
fn points_read_the_same_however_they_were_saved() {
    for text in [
        "x,y\n0.5,0\n3.5,4\n",
        "0.5,0\n3.5,4",
        "0,5;0\n3,5;4",
        "\u{feff}Name;X;Y\r\nTür;0,5;0\r\n\r\nHall;3,5;4\r\n;;\r\n",
        "Patrol nodes, second floor\n\nid, x , y\n1, 0.5, 0\n2, 3.5, 4\n",
        "#,x,y\n1,0.5,0\n2,3.5,4\n",
        "# id,x,y\n1,0.5,0\n2,3.5,4\n",
        "# x is east, y is north\n0.5,0\n#9,9\n# Why here?\n3.5,4\n",
        "x,y\n0.5,0\n# door,\"north\n3.5,4\n",
        "id,x,y\n#1,0.5,0\n# 2,9,9\n#3,3.5,4\n",
        "#1,0.5,0\n#2,3.5,4\n",
        "#old,9\n#TODO, check\n#####\n0.5,0\n3.5,4\n",
        ",0,1\n0,0.5,0\n1,3.5,4\n",
        "\"\",\"V1\",\"V2\"\n\"1\",0.5,0\n\"2\",3.5,4\n",
        "     0  1\n0  0.5  0\n1  3.5  4\n",
        ",0.5,0\n,3.5,4\n",
        "0.5 0\n3.5 4\n",
        "  0.5    0 # door 7\r\n  3.5 \t  4\r\n",
        "0,5 0,0\n3,5 4,0\n",
        "0.5, 0\n3.5, 4\n",
        "Level 2 of run 3\n0.5 0\n3.5 4\n",
        "# y x\n0 0.5\n4 3.5\n",
        "# x is east and y is north\n0.5 0\n3.5 4\n",
        "name y (m) x (m)\n\"Great hall\" 0 0.5\nDoor 4 3.5\n",
        "x,y\n0.5,0,by the door\n3.5,4,,\n",
        "x,y,note\n0.5,0,\"two\n# lines\"\n3.5,4,\n",
        "x , y\n0.5,0\n3.5 , 4\n",
        "y\tweight\tx\n0\t9\t0.5\n4\t1\t3.5\n",
        "NAME: a\nDIMENSION : 2\nEDGE_WEIGHT_TYPE : EUC_2D\nNODE_COORD_SECTION\n1 0.5 0\n2 3.5e0 4\nEOF\n",
    ] {
        assert_eq!(read_points("a.csv", text.as_bytes()), Ok(vec![vec![0.5, 0.0], vec![3.5, 4.0]]), "{text}");
    }
}

#[test]
fn a_bad_point_file_is_refused_with_its_cause() {
    for (text, words) in [
        ("", "has no points"),
        ("x,y\n1,2\n3,four\n", "line 3: y is \"four\""),
        ("x,y\n1,2\n#DIV/0!,4\n", "line 3: x is \"#DIV/0!\""),
        ("#N/A,1,2\n3,4,5\n", "line 1: x is \"#N/A\""),
        ("#NV;#NV\n3;4\n", "line 1: x is \"#NV\""),
        ("x;y\n#NV;2\n3;4\n", "line 2: x is \"#NV\""),
        ("#Н/Д;2\n3;4\n", "line 1: x is"),
        ("NA,NA\n3,4\n", "line 1: x is \"NA\""),
        ("1 NA\n3 4\n", "line 1: y is \"NA\""),
        (",2\n3,4\n5,6\n", "line 1: x is \"\""),
        ("1O,2,3\n3,4,5\n5,6,7\n", "line 1: x is \"1O\""),
        ("id,x,y\n#1,2,four\n", "line 2 (\"#1\"): y is \"four\""),
        ("x,y\r\n\r\n# a note\r\n1,2\r\n\r\n3,four", "line 6: y is"),
        ("x,y\n0,0\n3,5,4\n6,8\n", "line 3 has 3 cells"),
        ("0 0\n3 5 4\n6 8\n", "line 2 has 3 cells"),
        ("x,y,name\n3,5,4,hall\n", "line 2 (\"4\") has 4 cells"),
        ("0,1\n0.0,0.0\n3.0,4.0\n", "line 1 may be a point or the columns' numbers"),
        ("1,2,3,4\n", "add a header"),
        ("name,x,y\na,1,2\nTotal,1,2\n", "line 3: a row labelled"),
        ("EDGE_WEIGHT_TYPE: GEO\nNODE_COORD_SECTION\n1 2 3\n", "geographic"),
        ("DIMENSION: 2\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 2 3\n", "declares 2 nodes but lists 1"),
    ] {
        let read = read_points("a.csv", text.as_bytes());
        assert!(read.as_ref().is_err_and(|message| message.contains(words)), "{text}: {read:?}");
    }
}

#[test]
fn a_node_file_has_a_scale_and_an_up_axis_of_its_own() {
    let mut files = file("a.obj", "v 0 0 0\nv 0 -1000 0\nv 1000 -1000 0\nv 1000 0 0\nf 1 2 3 4\n");
    files.insert("metres.csv", b"1,0,1\n4,0,5\n".into());
    files.insert("as-mesh.csv", b"100,-100,0\n400,-500,0\n".into());
    files.insert("plane.csv", b"100,100\n400,500\n".into());
    let level = json!({ "mesh": { "url": "a.obj", "scale": 0.01, "up": "z" } });
    let on_level = |nodes| json!({ "version": 1, "level": level, "patrol": { "nodes": nodes } });
    let on_plane = |nodes| json!({ "version": 1, "patrol": { "nodes": nodes } });
    for scenario in [
        on_level(json!({ "url": "metres.csv" })),
        on_level(json!({ "url": "as-mesh.csv", "scale": 0.01, "up": "z" })),
        on_plane(json!({ "url": "plane.csv", "scale": 0.01 })),
    ] {
        let mut simulation = simulate(&scenario, &files).unwrap();
        simulation.run_to_end();
        assert_near(simulation.report().first.patrol.unwrap().length, 5.0, 1e-9);
    }
    for (scenario, words) in [
        (on_level(json!({ "url": "as-mesh.csv" })), "give the nodes \"scale\": 0.01 and \"up\": \"z\""),
        (on_level(json!({ "url": "metres.csv", "scale": 0 })), "patrol.nodes.scale: must be between"),
        (on_level(json!({ "url": "metres.csv", "scal": 1 })), "patrol.nodes.scal: unknown field"),
        (on_level(json!({ "random": 3, "scale": 2 })), "patrol.nodes: scale and up apply only to a url"),
        (on_plane(json!({ "url": "plane.csv", "up": "z" })), "patrol.nodes.up: applies only"),
    ] {
        assert!(refusal(&scenario, &files).contains(words), "{}", refusal(&scenario, &files));
    }
}

#[test]
fn a_bad_node_of_a_file_is_named_by_its_line_and_its_name() {
    // A yard with a crate on it, a pit that cannot be left, and an island.
    let boxes = [
        floor(20.0, 10.0),
        block([4.0, 0.0, 4.0], [6.0, 3.0, 6.0]),
        block([20.0, -4.0, 0.0], [30.0, -3.0, 10.0]),
        block([60.0, -1.0, 0.0], [70.0, 0.0, 10.0]),
    ];
    let scenario = |closed| json!({ "version": 1, "level": { "boxes": boxes }, "patrol": { "nodes": { "url": "posts.csv" }, "closed": closed } });
    let problems = |text: &str, closed| {
        let mut simulation = simulate(&scenario(closed), &file("posts.csv", text)).unwrap();
        simulation.run_to_end();
        simulation.report().first.problems
    };
    let top = "Night watch\n\nid,x,y,z,Name\n1,17,0,1,Gate\n# moved\n";
    for (rest, closed, words) in [
        ("2,5,0,5,Crate", false, "posts.csv line 6 (\"Crate\"): The node at (5, 0, 5) is inside a solid"),
        ("2,65,0,5,", false, "posts.csv line 6: The node at (65, 0, 5) has no route"),
        ("2,25,-3,5,Pit", true, "posts.csv line 6 (\"Pit\"): No circuit"),
        ("2,22,-3,1,Pit\n3,1,0,9,Well", false, "posts.csv line 7 (\"Well\"): The body did not get"),
    ] {
        let problems = problems(&format!("{top}{rest}"), closed);
        assert!(problems[0].path == "patrol.nodes.url" && problems[0].message.starts_with(words), "{problems:?}");
    }
    for (text, words) in [
        ("Gate 1 0 1\nMoon 1 4e8 1", "posts.csv line 2 (\"Moon\"): a coordinate must be between"),
        ("name,x,y\nGate,1,1", "posts.csv line 2 (\"Gate\"): the node has 2 coordinates"),
        ("name,x,y,z\nGate,1,one,1", "posts.csv line 2 (\"Gate\"): y is \"one\""),
        ("name,x,y,z\nCrate,5,0,5", "The first: posts.csv line 2 (\"Crate\"): The node"),
        (&"1,0,1\n".repeat(5001), "posts.csv has 5,001 nodes; the limit is 5,000"),
    ] {
        let refusal = refusal(&scenario(false), &file("posts.csv", text));
        assert!(refusal.starts_with("patrol.nodes.url: ") && refusal.contains(words), "{refusal}");
    }
}
