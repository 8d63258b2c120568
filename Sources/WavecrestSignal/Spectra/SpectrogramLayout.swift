import WavecrestBytes

/// The spectrogram that a caller asks for, independent of any audio's rate and length.
package struct SpectrogramLayout: Hashable, Sendable {
    package static let columnCounts = 1...1_000_000

    package var columnCount: Int
    package var bands: BandLayout
    package var fft: FFT
    /// Whether to ignore the size of `fft`, and choose one that suits the bands and columns.
    package var fitsSize: Bool
    package var splitsChannels: Bool
    /// The fewest frames that may lie between two different windows.
    package var grain = 1

    package init(
        columnCount: Int, bands: BandLayout, fft: FFT, fitsSize: Bool = false,
        splitsChannels: Bool = false
    ) {
        self.columnCount = columnCount
        self.bands = bands
        self.fft = fft
        self.fitsSize = fitsSize
        self.splitsChannels = splitsChannels
    }

    /// The FFT to use. With `fitsSize`, its size gives about one bin for each band. The mel and
    /// logarithmic scales spread out the bass, so they get up to 2 or 4 times that size, as long as
    /// one window spans no more than sixteen columns.
    func transform(frameCount: Int, sampleRate: Int) -> FFT {
        guard fitsSize, let count = bands.count, let range = bands.range(sampleRate: sampleRate)
        else { return fft }
        let wanted = Double(count * sampleRate) / (range.upperBound - range.lowerBound)
        var size = 256
        while size < FFT.sizes.upperBound, Double(size) * 1.25 < wanted { size *= 2 }
        let stretch = bands.scale == .linear ? 1 : bands.scale == .mel ? 2 : 4
        let largest = min(size * stretch, FFT.sizes.upperBound)
        while size < largest, 2 * size <= 16 * frameCount / columnCount { size *= 2 }
        return FFT(size: size, window: fft.window) ?? fft
    }
}

extension SpectrogramLayout: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        writer.write(columnCount)
        bands.write(to: &writer)
        fft.write(to: &writer)
        writer.write(fitsSize)
        writer.write(splitsChannels)
        writer.write(grain)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        columnCount = try reader.read(in: Self.columnCounts)
        bands = try BandLayout(from: &reader)
        fft = try FFT(from: &reader)
        fitsSize = try reader.readFlag()
        splitsChannels = try reader.readFlag()
        grain = try reader.read(in: 1...4096)
    }
}
