import WavecrestCommands

Wavecrest.main()
