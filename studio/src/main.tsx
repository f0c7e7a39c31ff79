import { render } from "preact";

import { followFiles } from "./edit/files";
import { connect } from "./model/run";
import { App } from "./shell/App";
import { listenForKeys } from "./shell/keys";

import "uplot/dist/uPlot.min.css";
import "./styles/base.css";
import "./styles/shell.css";
import "./styles/world.css";
import "./styles/mind.css";
import "./styles/time.css";
import "./styles/edit.css";

connect();
followFiles();
listenForKeys();
render(<App />, document.body);
