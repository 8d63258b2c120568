import WavecrestDecoding

Worker.runIfAsked(CommandLine.arguments)
