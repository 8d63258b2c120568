import WavecrestAdmission
import WavecrestDecoding
import WavecrestOptions

/// How much a request asks for, from which the server estimates the cost of its reply.
///
/// Options of the same name mean the same in every view, so this reads them by name. A new view
/// that takes `width`, `count` or `bins` is covered with no more work.
package struct ReplySize: Sendable {
    /// A reply of a few hundred numbers.
    static let small = ReplySize()

    private var isPicture = false
    /// The pixels of a PNG.
    private var pixels = 0.0
    /// The pixels that are painted again by markers, which span the height.
    private var markedPixels = 0.0
    /// The buckets that are measured however long the audio is.
    private var buckets = 200.0
    private var bucketsPerSecond: Double?
    private var framesPerBucket: Double?
    /// The numbers that are written for each bucket, and for each channel if they are split.
    private var numbersPerBucket = 2.0
    private var splitsChannels = false
    private var start = 0.0
    private var end = Double.infinity

    private init() {}

    /// Call it after the view has checked the options.
    package init(of offering: any Offering, _ options: Options) {
        func text(_ name: String) -> String? {
            options.given.first { $0.name == name }?.value.lowercased()
        }
        func number(_ name: String) -> Double? {
            text(name).flatMap(Double.init).flatMap { $0.isFinite && $0 > 0 ? $0 : nil }
        }
        isPicture = offering.mediaType.hasPrefix("image/")
        splitsChannels = text("channels") == "split"
        start = (try? options.peek(Option("start", .time, "")))?.first ?? 0
        end = (try? options.peek(Option("end", .time, "")))?.first ?? .infinity
        buckets = max(number("count") ?? 200, number("bins") ?? 0)
        let isTinted = (text("tint") ?? "none") != "none"
        if isPicture {
            let isCard = family(ofView: offering.name) == "card"
            let ratio = number("dpr") ?? 1
            let width = (number("width") ?? (isCard ? 1200 : 800)) * ratio
            buckets = max(buckets, width)
            // A shape takes far more bytes and time than a number.
            numbersPerBucket = isTinted ? 32 : 8
            guard offering.mediaType == PictureFormat.png.mediaType else { return }
            pixels = width * (number("height") ?? (isCard ? 630 : 400)) * ratio
            // The unplayed side of a tint is drawn on a second canvas.
            if isTinted { pixels *= 2 }
            markedPixels = pixels * Double(options.given.count { $0.name == "marker" }) / 50
        } else if offering.name == "spectrogram" {
            let listsBins = text("format") == "wavesurfer" || text("bands") == "all"
            let bins = (number("fftSize") ?? 1024) / 2
            numbersPerBucket = listsBins ? bins : number("bands") ?? 32
            splitsChannels = text("format") == "wavesurfer"
        } else if offering.name == "peaks.dat" || text("format") == "audiowaveform" {
            bucketsPerSecond = number("pixelsPerSecond")
            framesPerBucket = number("samplesPerPixel") ?? 256
        } else {
            bucketsPerSecond = number("perSecond")
            if isTinted { numbersPerBucket = 5 }
        }
    }

    /// The work of making the reply from this audio, compressing it included. The jobs that it may
    /// run in a worker have costs of their own.
    package func demand(for info: AudioInfo?) -> Demand {
        let channels = Double(info?.channelCount ?? 1)
        let seconds = max(min(end, info?.duration ?? 0) - start, 0)
        let rate = bucketsPerSecond ?? framesPerBucket.map { Double(info?.sampleRate ?? 0) / $0 }
        // More than the limits allow is refused before any work is done.
        let most = Double(2 * ReplyLimits.numbers)
        let measured = min((rate.map { $0 * seconds } ?? buckets) * channels, most)
        let written = measured * numbersPerBucket / (splitsChannels ? 1 : channels)
        let numbers = min(written * (splitsChannels ? 2 : 1), most / 2)
        let cost = Cost(
            seconds: measured * 4e-8 + numbers * 1e-7 + pixels * 1e-8 + markedPixels * 2e-9,
            memory: Int(measured * 24 + numbers * 20 + pixels * 5.5))
        return Demand(isPicture ? .drawing : .encoding, cost)
    }

    /// The same for precomputed amplitudes of this many bytes, which have to be parsed first.
    package func demand(forPrecomputedBytes size: Int) -> Demand {
        var demand = demand(for: nil)
        let size = min(size, Plan.precomputedLimit)
        demand.cost = demand.cost + Cost(seconds: Double(size) * 1e-8, memory: 5 * size)
        return demand
    }
}

extension View {
    /// `plan`, with the size of the reply filled in.
    package func sizedPlan(_ options: Options) throws(OptionError) -> Plan {
        var plan = try plan(options)
        plan.size = ReplySize(of: self, options)
        plan.sampleNeed = SampleNeed(of: self, options)
        return plan
    }
}
