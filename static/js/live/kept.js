export * from "../forms/kept.js";
