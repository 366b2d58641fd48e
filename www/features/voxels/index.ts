// The plane through the voxels or the 3D navmesh.
import { computed } from "@preact/signals";
import type { Offer } from "../../shell/offer.js";
import { slicedOnShow } from "../../shell/voxels.js";

const hasVoxels = computed(() => slicedOnShow().length > 0);

export const voxels: Offer[] = [
  {
    name: "Voxel slice",
    applies: () => hasVoxels.value,
    panel: {
      slot: "view tools",
      load: async () => (await import(/* webpackChunkName: "voxels" */ "./VoxelTools.js")).VoxelTools,
    },
  },
];
