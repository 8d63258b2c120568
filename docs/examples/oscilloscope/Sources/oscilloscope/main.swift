import WavecrestCommands

await Wavecrest.main(styles: [Oscilloscope()])
