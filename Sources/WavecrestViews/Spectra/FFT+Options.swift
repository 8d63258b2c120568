import WavecrestOptions
import WavecrestSignal

extension FFT {
    static let sizeOption = Option(
        "fftSize",
        ValueKind(expected: "a power of two from 64 to 65536", schema: .integer(sizes)) {
            ValueKind.integer(sizes).parse($0).flatMap { FFT(size: $0)?.size }
        },
        "The samples in one window, a power of two. Default 1024, or what suits a spectrogram.png.")
    private static let windowOption = Option<WindowFunction>(
        "window",
        .choice([
            ("hann", .hann), ("hamming", .hamming), ("blackmanHarris", .blackmanHarris),
            ("rectangular", .rectangular),
        ]), "The taper on each window. Default hann.")

    static let options = [sizeOption.spec, windowOption.spec]

    init(_ options: Options) throws(OptionError) {
        let size = try options.value(Self.sizeOption) ?? Self.standard.size
        self = FFT(size: size, window: try options.value(Self.windowOption) ?? .hann) ?? .standard
    }
}
