import Glibc
import WavecrestSystem

/// Spectra over time: for each column and band, the largest power among the column's windows.
package struct Spectrogram: Equatable, Sendable {
    package let columnCount: Int
    package let bandCount: Int
    /// 1 where the channels are merged.
    package let channelCount: Int
    /// Hundredths of a decibel, as `[column][channel][band]`.
    package let levels: [Int16]

    static let silence = Int16(Spectrum.lowestDecibels * 100)

    static func level(of power: Float) -> Int16 {
        Int16(min(max(1000 * log10f(power), Float(silence)), Float(Int16.max)).rounded())
    }

    package func decibels(column: Int, band: Int, channel: Int = 0) -> Double {
        Double(levels[(column * channelCount + channel) * bandCount + band]) / 100
    }
}

extension Spectrogram: ByteCodable {
    package func write(to writer: inout ByteWriter) {
        for count in [columnCount, bandCount, channelCount] { writer.write(count) }
        writer.write(levels)
    }

    package init(from reader: inout ByteReader) throws(MalformedBytes) {
        columnCount = try reader.read(in: SpectrogramLayout.columnCounts)
        bandCount = try reader.read(in: 1...FFT.sizes.upperBound)
        channelCount = try reader.read(in: 1...65535)
        levels = try reader.readArray()
        try reader.require(levels.count == columnCount * bandCount * channelCount)
        try reader.require(levels.allSatisfy { $0 >= Self.silence })
    }
}
