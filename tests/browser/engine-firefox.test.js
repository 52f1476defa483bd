import { testEngine } from "./engines/suite.js";

testEngine("Firefox");
