import WavecrestOptions

extension Input {
    static let old = Input("old", option: "against")
    static let new = Input("new")
}

/// Says whether two files hold the same sound, and how they differ. A difference is no failure.
package struct DiffView: JSONView {
    package let name = "diff"
    package let purpose = "Whether NEW has the same sound as OLD, and where and how it differs."
    package var options: [OptionSpec] { DiffRules.options }
    package let inputs = [Input.old, .new]
    package let revealsSamples = true

    package func prepare(_ options: Options) throws(OptionError) -> Computation<AudioReply<Diff>> {
        let rules = try DiffRules(options)
        return { try await rules.compare($0) }
    }
}

package struct DiffPictureView: View {
    package let name = "diff.png"
    package let purpose = "Both waveforms aligned, with their difference below, as PNG."
    package let mediaType = "image/png"
    package var options: [OptionSpec] { DiffRules.options + Chart.options }
    package let inputs = [Input.old, .new]
    package let revealsSamples = true
    let maxPixels: Int

    package func plan(_ options: Options) throws(OptionError) -> Plan {
        let rules = try DiffRules(options)
        let frame = try Chart.frame(options, maxPixels: maxPixels)
        return Plan(ofInputs: { inputs in
            let reply = try await rules.compare(inputs)
            let picture = DiffPicture(reply.body, size: frame.size, pixelRatio: frame.pixelRatio)
            return Output(try frame.encode(picture.scene), warnings: reply.warnings)
        })
    }
}
