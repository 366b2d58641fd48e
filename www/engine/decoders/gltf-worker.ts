import { decode } from "../gltf/decode.js";
import { serve } from "./worker.js";

serve(decode);
