import Synchronization
import Testing
import WavecrestBytes
import WavecrestTestSupport
import WavecrestWaveform

/// Seeded 16-bit noise whose loudness wanders, with the plain way to measure it.
private struct Noise {
    let channelCount: Int
    let integers: [Int]
    var frames: Int { integers.count / channelCount }
    var samples: [Float] { integers.map { Float($0) / 32768 } }

    init(frames: Int, channelCount: Int, using random: inout SeededRandom) {
        self.channelCount = channelCount
        var loudness = 1
        integers = (0..<frames * channelCount).map { index in
            if index % 97 == 0 { loudness = 1 + Int(random.next() % 32768) }
            return Int(random.next() % UInt64(2 * loudness)) - loudness
        }
    }

    func summary(cutAt cuts: [Int] = []) -> Summary? {
        let edges = [0] + cuts + [frames]
        let samples = samples
        let builders = zip(edges, edges.dropFirst()).map { start, end in
            let builder = SummarySegment(channelCount: channelCount, start: start)
            for block in stride(from: start, to: end, by: 1001) {
                builder.append(
                    Array(samples[block * channelCount..<min(block + 1001, end) * channelCount]))
            }
            return builder
        }
        return Summary(joining: builders, sampleRate: 8000)
    }

    func slice(_ frames: Range<Int>) -> ArraySlice<Int> {
        integers[frames.lowerBound * channelCount..<frames.upperBound * channelCount]
    }

    func peak(_ frames: Range<Int>) -> Float {
        Float(slice(frames).reduce(0) { max($0, abs($1)) }) / 32768
    }
    func energy(_ frames: Range<Int>) -> Double {
        Double(slice(frames).reduce(0) { $0 + $1 * $1 }) / 0x1p30
    }

    func expectExact(_ levels: Levels, buckets: [Range<Int>]) {
        #expect(levels.peaks() == buckets.map(peak))
        let rms = buckets.map { (energy($0) / Double($0.count * channelCount)).squareRoot() }
        #expect(zip(levels.rms(), rms).allSatisfy { abs(Double($0) - $1) < 1e-5 })
        let last = channelCount - 1
        #expect(
            levels.minima(channel: last)
                == buckets.map {
                    Float($0.map { integers[$0 * channelCount + last] }.min()!) / 32768
                })
        let means = buckets.map { $0.map { slice($0..<$0 + 1).reduce(0, +) / channelCount } }
        #expect(buckets.indices.map { Int(levels.mix(at: $0).min) } == means.map { $0.min() })
        #expect(buckets.indices.map { Int(levels.mix(at: $0).max) } == means.map { $0.max() })
    }
}

private func contractBuckets(_ range: Range<Int>, count: Int) -> [Range<Int>] {
    (0..<count).map { index in
        let first = range.lowerBound + index * range.count / count
        return first..<max(range.lowerBound + (index + 1) * range.count / count, first + 1)
    }
}

struct SummaryTests {
    @Test(arguments: 0..<12)
    func staysWithinASixteenthOfABucket(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let noise = Noise(
            frames: .random(in: 20000...70000, using: &random), channelCount: seed % 3 + 1,
            using: &random)
        let cuts = (0..<seed % 4).map { _ in Int.random(in: 1..<noise.frames, using: &random) }
        let summary = try #require(noise.summary(cutAt: cuts.sorted()))
        let range =
            Int.random(
                in: 0..<5000, using: &random)..<Int.random(in: 15000...noise.frames, using: &random)
        let buckets = Buckets(range, count: .random(in: 1...70, using: &random))
        try #require(summary.resolves(buckets))

        let levels = summary.levels(of: buckets)
        let slack = Int(buckets.width.value / 16)
        for (bucket, (peak, rms)) in zip(
            contractBuckets(range, count: buckets.count), zip(levels.peaks(), levels.rms()))
        {
            let inner = bucket.lowerBound + slack..<bucket.upperBound - slack
            let outer = (bucket.lowerBound - slack..<bucket.upperBound + slack).clamped(
                to: 0..<noise.frames)
            #expect(noise.peak(inner) <= peak)
            #expect(peak <= noise.peak(outer))
            let meanSquare = Double(rms * rms) * Double(noise.channelCount)
            #expect(noise.energy(inner) / Double(outer.count) <= meanSquare * 1.0001)
            #expect(meanSquare <= noise.energy(outer) / Double(inner.count) * 1.0001)
        }
        #expect(try #require(levels.peaks().max()) >= noise.peak(range))
    }

    @Test(arguments: [1, 2, 5])
    func isExactOnWholeBinsWhereverSegmentsAreCut(channelCount: Int) throws {
        var random = SeededRandom(seed: channelCount)
        let noise = Noise(frames: 40003, channelCount: channelCount, using: &random)
        let stored = try #require(noise.summary(cutAt: [3, 4, 9001, 33333])).bytes
        let summary = try Summary(bytes: stored)
        let buckets = Buckets(0..<noise.frames, width: .init(frames: 256))
        #expect(summary.binSize == 4)
        #expect(summary.matchesExactly(buckets))
        noise.expectExact(
            summary.levels(of: buckets),
            buckets: stride(from: 0, to: noise.frames, by: 256).map {
                $0..<min($0 + 256, noise.frames)
            })
    }

    @Test(arguments: 0..<20)
    func metersMayBeCutInsideABucket(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let noise = Noise(frames: seed % 2 == 0 ? 3000 : 40, channelCount: 1, using: &random)
        let buckets = Buckets(5..<noise.frames, count: .random(in: 1...200, using: &random))
        func levels(cutAt cuts: [Int]) throws -> Levels {
            let meters = zip([5] + cuts, cuts + [noise.frames]).map { start, end in
                let meter = BucketMeter(buckets, frames: start..<end, channelCount: 1)
                meter.append(Array(noise.samples[start..<end]))
                return meter
            }
            return try #require(Levels(joining: meters))
        }
        let whole = try levels(cutAt: [])
        let cut = try levels(cutAt: (6..<noise.frames).shuffled(using: &random).prefix(9).sorted())
        #expect(cut.minima() == whole.minima() && cut.maxima() == whole.maxima())
        #expect(zip(cut.rms(), whole.rms()).allSatisfy { abs($0 - $1) < 1e-5 })
    }

    @Test(arguments: 0..<20)
    func meterIsExactAndRepeatsWhenFramesRunShort(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let noise = Noise(
            frames: seed % 2 == 0 ? 3000 : 40, channelCount: seed % 3 + 1, using: &random)
        let range = Int.random(in: 0..<20, using: &random)..<noise.frames - seed % 5
        let buckets = try Buckets(
            bytes: Buckets(range, count: .random(in: 1...200, using: &random)).bytes)
        let meter = BucketMeter(buckets, channelCount: noise.channelCount)
        let samples = noise.samples
        for start in stride(from: range.lowerBound, to: noise.frames, by: 33) {
            #expect(start >= range.upperBound || meter.finish() == nil)
            meter.append(
                Array(
                    samples[
                        start * noise.channelCount..<min(start + 33, noise.frames)
                            * noise.channelCount]))
        }
        noise.expectExact(
            try #require(meter.finish()), buckets: contractBuckets(range, count: buckets.count))
    }

    @Test func snappedBucketsRevealNothingFinerThanTheGrain() {
        let buckets = Buckets(100..<300, count: 150).snapped(toGrain: 64, audioFrames: 310)
        #expect(Set((0...150).map(buckets.edge)) == [64, 128, 192, 256, 310])
    }

    @Test func keepsSamplesAboveFullScaleAndCancellingChannels() throws {
        let summary = try #require(
            Summary(samples: [2, -2, .nan, 0], channelCount: 2, sampleRate: 8000))
        #expect(summary.levels(count: 2).peaks() == [2, 0])
        #expect(summary.levels(count: 2).rms() == [2, 0])
    }

    @Test func nothingToMeasureGivesNoBuckets() throws {
        let summary = try #require(
            Summary(samples: [0.5, 0.25], channelCount: 1, sampleRate: 8000))
        #expect(summary.levels(count: 0).peaks() == [])
        #expect(summary.levels(count: 3, in: 2..<9).rms(channel: 0) == [])
        #expect(summary.levels(count: 1, in: 1..<9).peaks() == [0.25])
    }

    @Test(arguments: [1, 2, 3])
    func integersGiveTheBytesThatFloatsGive(channelCount: Int) throws {
        var random = SeededRandom(seed: channelCount)
        let noise = Noise(frames: 5000, channelCount: channelCount, using: &random)
        let extremes = [Int16.min, .max].flatMap { repeatElement($0, count: 300 * channelCount) }
        let integers = noise.integers.map(Int16.init) + extremes
        let builders = (0..<2).map { _ in
            SummarySegment(channelCount: channelCount, expectedFrames: 1 << 24)
        }
        for start in stride(from: 0, to: integers.count, by: 1001 * channelCount) {
            let block = Array(integers[start...].prefix(1001 * channelCount))
            let energy = try #require(block.withUnsafeBufferPointer(builders[0].accept))
            let exact = Float(block.reduce(0) { $0 + Int($1) * Int($1) }) / 0x1p30
            #expect(abs(energy / exact - 1) < 1e-4)
            builders[1].append(block.map { Float($0) / 32768 })
        }
        let summaries = try builders.map { try #require(Summary(joining: [$0], sampleRate: 8000)) }
        #expect(summaries[0].binSize == 256)
        #expect(summaries[0].bytes == summaries[1].bytes)
    }

    @Test func aLargeSummaryIsExactWithoutItsSecondTier() throws {
        var random = SeededRandom(seed: 1)
        let noise = Noise(frames: 16_380, channelCount: 90, using: &random)
        let summary = try #require(noise.summary())
        #expect(summary.byteCount < summary.finestSize * 102 / 100)
        #expect(summary.bytes.count == summary.encodedSize)
        let range = 77..<16_380
        noise.expectExact(
            summary.levels(count: 23, in: range), buckets: contractBuckets(range, count: 23))
    }

    @Test(arguments: 0..<4) func anOutlineGivesTheLevelsOfTheWholeFromFewPages(seed: Int) throws {
        var random = SeededRandom(seed: seed)
        let noise = Noise(
            frames: .random(in: 20000...40000, using: &random), channelCount: 2, using: &random)
        let whole = try #require(noise.summary())
        let (finest, pageSize) = (Array(whole.bytes.suffix(whole.finestSize)), whole.pageSize)
        let pagesRead = Atomic(0)
        let paged = try #require(whole.outline).refined { pages in
            pagesRead.add(pages.count, ordering: .relaxed)
            return Array(
                finest.dropFirst(pages.lowerBound * pageSize).prefix(pages.count * pageSize))
        }
        _ = paged.levels(count: 10)
        #expect((1...11).contains(pagesRead.load(ordering: .relaxed)))
        for _ in 0..<30 {
            let start = Int.random(in: 0..<noise.frames, using: &random)
            let range = start..<Int.random(in: start + 1...noise.frames, using: &random)
            let count = Int.random(in: 1...200, using: &random)
            #expect(
                paged.levels(count: count, in: range).bytes
                    == whole.levels(count: count, in: range).bytes)
        }
        #expect(paged.bytes == whole.bytes)
    }

    @Test func eightHundredBucketsOfAnyMinuteComeFromTheSummary() throws {
        let builder = SummarySegment(channelCount: 2, expectedFrames: 3 * 3600 * 44100)
        builder.append([Float](repeating: 0, count: 2 * 61 * 44100))
        let summary = try #require(Summary(joining: [builder], sampleRate: 44100))
        #expect(summary.binSize == 256)
        for start in 0..<256 {
            let asked = Buckets(start..<start + 60 * 44100, count: 800)
            let fitted = try #require(summary.fitting(asked))
            let movements = [
                fitted.range.lowerBound / 256 * 256 - start,
                (fitted.range.upperBound + 255) / 256 * 256 - asked.range.upperBound,
            ]
            #expect(movements.allSatisfy { Double(abs($0) * 16) <= asked.width.value })
        }
        #expect(summary.fitting(Buckets(1..<30 * 44100, count: 800)) == nil)
    }

    @Test func refusesSegmentsWithAGap() {
        let builders = [0, 11].map { SummarySegment(channelCount: 1, start: $0) }
        for builder in builders { builder.append([Float](repeating: 0, count: 10)) }
        #expect(Summary(joining: builders, sampleRate: 8000) == nil)
    }

    @Test func tenMinutesOfStereoAreSmallAndNeedNoAllocationPerBlock() throws {
        let builder = SummarySegment(channelCount: 2, expectedFrames: 26_460_000)
        let block = [Float](repeating: 0.5, count: 8820)
        builder.reserve(upTo: 26_460_000)
        #expect(allocations { for _ in 0..<6000 { builder.append(block) } } == 0)
        let summary = try #require(Summary(joining: [builder], sampleRate: 44100))
        #expect(summary.binSize == 256)
        #expect(summary.byteCount < 3_500_000)
    }

    @Test func refusesDamagedBytes() throws {
        let bytes = try #require(Summary(samples: [0.5, 0.25], channelCount: 1, sampleRate: 8000))
            .bytes
        for length in 0..<bytes.count {
            #expect(throws: MalformedBytes()) { try Summary(bytes: Array(bytes[..<length])) }
        }
        var withNaN = bytes
        withNaN.replaceSubrange(40..<44, with: [0, 0, 0xC0, 0x7F])
        #expect(throws: MalformedBytes()) { try Summary(bytes: withNaN) }
    }
}
