import Glibc
import WavecrestSystem

/// Interleaved samples of a sine, the same in every channel.
package func sine(
    _ frequency: Double = 440, amplitude: Double = 0.5, seconds: Double = 1,
    sampleRate: Int = 8000, channelCount: Int = 1
) -> [Float] {
    (0..<Int(seconds * Double(sampleRate)) * channelCount).map { index in
        let time = Double(index / channelCount) / Double(sampleRate)
        return Float(amplitude * sin(2 * .pi * frequency * time))
    }
}

/// A WAV file of interleaved samples, as 16-bit integers or as floats.
package func wavFile(
    _ samples: [Float], sampleRate: Int = 8000, channelCount: Int = 1, float: Bool = false
) -> [UInt8] {
    let width = float ? 4 : 2
    var file = ByteWriter()
    func tag(_ text: String) { for byte in text.utf8 { file.write(byte) } }
    tag("RIFF")
    file.write(UInt32(36 + samples.count * width))
    tag("WAVEfmt ")
    file.write(UInt32(16))
    file.write(UInt16(float ? 3 : 1))
    file.write(UInt16(channelCount))
    file.write(UInt32(sampleRate))
    file.write(UInt32(sampleRate * channelCount * width))
    file.write(UInt16(channelCount * width))
    file.write(UInt16(width * 8))
    tag("data")
    file.write(UInt32(samples.count * width))
    if float { return file.bytes + samples.withUnsafeBytes(Array.init) }
    let integers = samples.map { Int16(max(-32768, min(32767, ($0 * 32768).rounded()))) }
    return file.bytes + integers.withUnsafeBytes(Array.init)
}
