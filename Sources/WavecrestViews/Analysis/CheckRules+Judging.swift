import WavecrestDecoding
import WavecrestSignal

extension CheckRules {
    /// Measures what the limits need, and holds the audio to them.
    ///
    /// With `drawsLoudness`, the result has a complete analysis whatever the limits are.
    package func check(_ audio: any Audio, drawsLoudness: Bool = false) async throws
        -> AudioReply<Check>
    {
        let sources = Set(limits.map(\.limit.figure.source))
        let needsComplete = drawsLoudness || sources.contains(.completeAnalysis)
        let measured =
            needsComplete || sources.contains(.analysis)
            ? try await audio.analysis(of: range, settings: settings) : nil
        if needsComplete, measured?.analysis.isComplete != true { throw ViewError.sourceEvicted }
        let info = if let measured { measured.info } else { try await audio.info() }
        let encoding =
            needsConstantBitRate || sources.contains(.encoding)
            ? try await encoding(of: audio) : nil

        let facts = Facts(info: info, analysis: measured?.analysis, encoding: encoding)
        let check = Check(
            span: info.span(of: try info.frames(in: range)), verdicts: verdicts(on: facts),
            preset: preset, omission: omission(in: facts),
            analysis: facts.analysis)
        return audio.reply(info, check)
    }

    /// A stored summary has the bit depth and the bit rate, and so answers without the source.
    private func encoding(of audio: any Audio) async throws -> AudioEncoding {
        if !needsConstantBitRate, audio.knownInfo != nil,
            let metadata = try await audio.summary().metadata
        {
            return AudioEncoding(metadata)
        }
        return try await audio.remembered(EncodingJob())
    }

    private func omission(in facts: Facts) -> String? {
        guard limits.contains(where: { $0.limit.figure == .noiseFloor }),
            let analysis = facts.analysis, analysis.noiseFloor == nil,
            analysis.range.duration >= 0.4
        else { return nil }
        return "Its noise was not checked, since its quietest part is digital silence."
    }

    private func verdicts(on facts: Facts) -> [Verdict] {
        var verdicts = limits(for: facts).map { $0.limit.judge(facts, against: $0.value) }
        for (index, verdict) in verdicts.enumerated() where !verdict.passed {
            guard case .figure(let rule, let limit, let actual) = verdict.comparison else {
                continue
            }
            verdicts[index].remedy =
                rule.figure.followsGain && actual != nil
                ? Remedy.gain(for: verdicts, samplePeak: facts.analysis?.samplePeak)
                : Remedy.text(for: rule, limit: limit, actual: actual)
        }
        if needsConstantBitRate { verdicts.append(constantBitRateVerdict(on: facts)) }
        return verdicts + [verdict(on: facts.info.warnings)]
    }

    private func constantBitRateVerdict(on facts: Facts) -> Verdict {
        let isConstant = facts.encoding?.isConstant
        var verdict = Verdict(
            name: Self.constantOption.name, comparison: .constantBitRate(actual: isConstant))
        let format = facts.info.format
        if preset == .acx, isConstant != nil, format != "mp3" {
            verdict.failure = "It must be MP3, but is \(format)."
        } else if isConstant == nil {
            verdict.failure = "It must be MPEG audio with a constant bit rate, but is \(format)."
        } else if isConstant == false {
            verdict.failure = "The bit rate varies, and must be constant."
        } else {
            return verdict
        }
        verdict.remedy = "Encode it from the master as a constant-rate (CBR) MP3."
        return verdict
    }

    private func verdict(on warnings: [AudioWarning]) -> Verdict {
        Verdict(
            name: Self.allowWarningsOption.name,
            comparison: .warnings(allowed: allowsWarnings, found: warnings),
            failure: allowsWarnings || warnings.isEmpty
                ? nil : warnings.map(\.message).joined(separator: " "))
    }
}
