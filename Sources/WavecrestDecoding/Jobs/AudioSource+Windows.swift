import WavecrestSignal
import WavecrestSystem
import WavecrestWaveform

extension AudioSource {
    /// All segments' meters live until they are joined, so large ones get fewer segments.
    private static let meterMemory = 32 << 20

    /// Measures a passage in segments, by a plan for its frames.
    ///
    /// A plan spreads its windows over the passage, so it needs the audio's length. If no earlier
    /// decode has counted that, the container's length is used. If the container states none, or a
    /// wrong one, the file is decoded twice.
    func measure<Plan: WindowPlan>(
        _ passage: Passage, plan makePlan: (Range<Int>, AudioShape) -> Plan?
    ) throws -> Measured<Plan.Result> {
        var planned: (frames: Range<Int>?, plan: Plan?)
        func read(known: AudioInfo?) throws -> (sinks: [Plan.Meter], info: AudioInfo) {
            try self.read(known: known) { shape in
                let isBounded = shape.frames != nil || passage.range.end != nil
                let frames = isBounded ? passage.frames(in: shape, length: shape.frames) : nil
                planned = (frames, frames.flatMap { makePlan($0, shape) })
                return planned.plan.map { Self.parts(of: $0, in: shape) } ?? []
            }
        }
        var (meters, info) = try read(known: passage.info)
        if planned.frames != passage.frames(in: info) {
            meters = []
            (meters, info) = try read(known: info)
        }
        return Measured(info: info, value: planned.plan?.join(meters))
    }

    static func parts<Plan: WindowPlan>(of plan: Plan, in shape: AudioShape) -> [SinkRange<
        Plan.Meter
    >] {
        let most = max(meterMemory / plan.fft.meterSize(channelCount: shape.channelCount), 2)
        let step = max(plan.frames.count / most, 1)
        return shape.splitForSharing(plan.frames, multipleOf: step).map {
            SinkRange($0, plan.meter(from: $0.lowerBound))
        }
    }
}
