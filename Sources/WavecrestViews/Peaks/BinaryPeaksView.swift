import WavecrestOptions
import WavecrestWaveform

/// `peaks.dat`: the binary data of BBC's audiowaveform.
package struct BinaryPeaksView: View {
    package let name = "peaks.dat"
    package let purpose = "Peaks in audiowaveform's binary format, which peaks.js reads."
    package let mediaType = "application/octet-stream"
    package var options: [OptionSpec] {
        AudiowaveformFormat.options + [Amplitudes.channelsOption.spec] + TimeRange.options
    }

    package init() {}

    package func plan(_ options: Options) throws(OptionError) -> Plan {
        let format = try AudiowaveformFormat(options)
        let range = try TimeRange(options)
        return Plan { audio in
            let excerpt = try await Excerpt(of: audio, range: range)
            return Output(try await format.binary(of: excerpt), warnings: excerpt.info.warnings)
        }.takingPoints
    }
}
