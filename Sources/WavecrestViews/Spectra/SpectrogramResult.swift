import WavecrestDecoding
import WavecrestSchemas
import WavecrestSignal

/// The result of `spectrogram`, whose shape depends on `format`.
package struct SpectrogramResult: ViewResult {
    enum Shape {
        case native(AudioReply<NativeSpectrogram>)
        /// A level from 0 to 255 for each channel, column and FFT bin.
        case wavesurfer([[[Int32]]])
    }

    let shape: Shape
    package let warnings: [AudioWarning]

    package static let encoding = Encoding<Self>.anyOf([
        .init(AudioReply<NativeSpectrogram>.encoding) {
            if case .native(let spectrogram) = $0.shape { spectrogram } else { nil }
        },
        .init(Encoding<[[[Int32]]]>.list(.list(.integers))) {
            if case .wavesurfer(let levels) = $0.shape { levels } else { nil }
        },
    ]).named("Spectrogram")
}

struct NativeSpectrogram: JSONObject {
    let span: TimeSpan
    let fftSize: Int
    /// The centre of each column, in seconds.
    let times: [Double]
    let bands: FrequencyBands
    /// A level for each column and band.
    let decibels: [[Float]]

    static let schemaName = "NativeSpectrogram"
    static let members: [Member<Self>] = [
        .inline(\.span),
        Member("fftSize", .integer, \.fftSize),
        Member("times", .list(.number), \.times),
        Member("edges", .list(.number), \.bands.edges),
        Member("frequencies", .list(.number), \.bands.centers),
        Member("decibels", .list(.numbers(decimals: 2)), \.decibels),
    ]
}
