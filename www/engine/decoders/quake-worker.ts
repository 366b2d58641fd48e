import { decode } from "./quake.js";
import { serve } from "./worker.js";

serve(decode);
