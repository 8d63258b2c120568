// Whoever reads files and messages through this module also decodes their bytes.
@_exported import WavecrestBytes
