import WavecrestOptions
import WavecrestText

/// The levels that are shown as 0 to 1.
struct DecibelRange: Sendable {
    static let floorOption = Option(
        "floor", .number(-200...100),
        "The lowest level shown, in dB. Default -80, or -100 for a spectrogram.")
    static let ceilingOption = Option(
        "ceiling", .number(-200...100),
        "The highest level shown, in dB. Default 0, or -20 for wavesurfer.")
    static let options = [floorOption.spec, ceilingOption.spec]

    static let spectrum = DecibelRange(floor: -80, ceiling: 0)
    static let spectrogram = DecibelRange(floor: -100, ceiling: 0)

    let floor: Double
    let ceiling: Double

    func share(of decibels: Double) -> Double {
        min(max((decibels - floor) / (ceiling - floor), 0), 1)
    }

    func byte(of decibels: Double) -> UInt8 { UInt8(share(of: decibels) * 255 + 0.5) }

    /// This range, with the ends that the options give.
    func adjusted(by options: Options) throws(OptionError) -> DecibelRange {
        let floor = try options.value(Self.floorOption) ?? floor
        let ceiling = try options.value(Self.ceilingOption) ?? ceiling
        guard ceiling - floor >= 0.01 else {
            throw (options.contains(Self.floorOption) ? Self.floorOption : Self.ceilingOption)
                .error(
                    "\(option: Self.floorOption) (\(JSON.number(floor).text) dB) must be below "
                        + "\(option: Self.ceilingOption) (\(JSON.number(ceiling).text) dB).")
        }
        return DecibelRange(floor: floor, ceiling: ceiling)
    }
}
