import Glibc
import WavecrestBytes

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

    /// The level of each band, from the lowest.
    package func decibels(column: Int, channel: Int = 0) -> [Double] {
        let start = (column * channelCount + channel) * bandCount
        return levels[start..<start + bandCount].map { Double($0) / 100 }
    }

    /// The first channel as an image, row by row: the largest level among each row's bands, with
    /// `floor` to `ceiling` decibels as 0 to 255.
    package func shades(rows: [Range<Int>], from floor: Double, to ceiling: Double) -> [UInt8] {
        let offset = Float(floor * 100)
        let gain = Float(2.55 / (ceiling - floor))
        var shades = [UInt8](repeating: 0, count: rows.count * columnCount)
        for column in 0..<columnCount {
            let start = column * channelCount * bandCount
            for (row, bands) in rows.enumerated() {
                let level = bands.reduce(Self.silence) { max($0, levels[start + $1]) }
                shades[row * columnCount + column] = UInt8(
                    min(max((Float(level) - offset) * gain + 0.5, 0), 255))
            }
        }
        return shades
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
