import { expose } from "comlink";
import { service } from "./service.js";

expose(service);
