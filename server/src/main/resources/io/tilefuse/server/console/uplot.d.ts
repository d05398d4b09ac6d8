// The server takes uplot.js from a WebJar. These are its types.
import uPlot from "uplot";
export default uPlot;
