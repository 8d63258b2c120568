import WavecrestOptions

/// Compares the figures of `analysis` with limits, and says whether the audio passes.
package struct CheckView: JSONView {
    package let name = "check"
    package let purpose =
        "Holds the audio against limits, and fails if it breaks one or is damaged."
    package let canFail = true
    package let takesManyFiles = true
    package var options: [OptionSpec] { CheckRules.options }

    package init() {}

    package func prepare(_ options: Options) throws(OptionError) -> Computation<AudioReply<Check>> {
        let rules = try CheckRules(options)
        return { try await rules.check($0.main) }
    }

    package func failure(in result: AudioReply<Check>) -> String? { result.body.failure }
}
