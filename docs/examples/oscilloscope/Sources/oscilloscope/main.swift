import WavecrestCommands

Wavecrest.main(styles: [Oscilloscope()])
