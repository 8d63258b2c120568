import Testing
import WavecrestOptions
import WavecrestTestSupport
import WavecrestViews

struct PrecomputedTests {
    private let bars = "style=bars&height=100&count=4"
    private let json = #"{"amplitudes":[0.1,0.2,0.5,0.25],"duration":4}"#
    private let stereo = wavFile(
        steps([0.125, 0.25, 0.5, 0.25]).flatMap { [$0, $0 / 2] }, channelCount: 2)

    private func fault(_ query: String = "", data: some Sequence<UInt8>) -> String? {
        #expect(throws: ViewError.self) { try drawn(query, data: data) }?.message
    }

    private func optionFault(_ query: String, data: some Sequence<UInt8>) -> String? {
        #expect(throws: OptionError.self) { try drawn(query, data: data) }?
            .message.text(naming: Spelling.query)
    }

    @Test func amplitudesDrawAsTheirAudioDoes() async throws {
        let query = bars + "&time=1.9&marker=3,red,Hi&axis&selection=0-1"
        let fromAudio = try await drawn(query, samples: steps([0.1, 0.2, 0.5, 0.25]))
        #expect(try drawn(query, data: json.utf8) == fromAudio)
    }

    @Test(arguments: [
        ("count=2", [40.0, 100]), ("count=2&resample=mean", [40, 100]),
        ("count=2&normalize=false&resample=mean", [15, 38]), ("count=2&end=2", [50, 100]),
        ("count=2&end=2&normalize=file", [20, 40]), ("count=2&start=3&end=9", [100, 100]),
    ])
    func amplitudesArePooledCutAndScaled(query: String, expected: [Double]) throws {
        #expect(heights(try drawn("style=bars&height=100&" + query, data: json.utf8)) == expected)
    }

    @Test func spacingAndByteOrderMarksChangeNothing() throws {
        let spaced =
            "\r\n { \"duration\" : 4.0 ,\r\n\t\"amplitudes\" : [ 1e-1, 0.2,\n0.5 ,0.250 ] }\n"
        let wide: [UInt8] = [0xFF, 0xFE] + json.utf8.flatMap { [$0, 0] }
        for data in [
            Array(spaced.utf8), [0xEF, 0xBB, 0xBF] + json.utf8, wide, Array("[2,4,10,5]".utf8),
        ] {
            #expect(Precomputed.recognizes(head: data))
            #expect(heights(try drawn(bars, data: data)) == [20, 40, 100, 50])
        }
        #expect(!Precomputed.recognizes(head: stereo))
        #expect(!Precomputed.recognizes(head: [1]))
    }

    @Test func aReplyOfPeaksKeepsItsRangeAndChannels() async throws {
        let reply = try await render(PeaksView(), "start=1&count=3&channels=split", audio: stereo)
        let query = "style=bars&count=2&start=2&height=204&channels=split&measure=peak"
        #expect(heights(try drawn(query, data: reply.bytes)) == [100, 50, 50, 25])
        #expect(optionFault("end=0.5", data: reply.bytes)?.contains("covers 1 to 4 s") == true)
    }

    @Test(arguments: ["bits=8", "bits=16"], ["merged", "split"])
    func audiowaveformsDataIsRead(bits: String, channels: String) async throws {
        let made = "\(bits)&channels=\(channels)&samplesPerPixel=1000"
        let dat = try await render(BinaryPeaksView(), made, audio: stereo).bytes
        let json = try await render(PeaksView(), "format=audiowaveform&" + made, audio: stereo)
            .bytes
        let query =
            "style=bars&count=3&end=3&channels=split&height=\(channels == "split" ? 204 : 100)"
        for data in [dat, json] {
            #expect(Precomputed.recognizes(head: data))
            #expect(
                heights(try drawn(query, data: data))
                    == [25, 50, 100] + (channels == "split" ? [13, 25, 50] : []))
        }
        let top = channels == "split" ? "M0 4H1V12H0Z" : "M0 5H1V11H0Z"
        #expect(try drawn("style=classic&width=1&height=16", data: dat).contains(top))
        #expect(fault(data: dat.dropLast())?.contains("promises \(dat.count) bytes") == true)
        #expect(fault(data: dat.prefix(9))?.contains("byte 9") == true)
        #expect(optionFault("measure=rms", data: dat)?.contains("no RMS") == true)
    }

    @Test(arguments: [
        (#"{"amplitudes":[1,"2"]}"#, "amplitudes[1] must be a number, not the text '2'"),
        (#"{"amplitudes":[1,0,-1]}"#, "amplitudes[2]"),
        (#"{"amplitudes":[null]}"#, "amplitudes[0]"), (#"{"amplitudes":3}"#, "a list"),
        (#"{"amplitudes":[]}"#, "no values"), (#"{"levels":[1]}"#, #"no "amplitudes""#),
        (#"{"amplitudes":[1],"duration":0}"#, "duration"), ("{\n\"amplitudes\":[NaN]}", "line 2"),
        (#"{"amplitudes":[1],"duration":"3"}"#, "duration"), ("[1e99]", "column 2"),
        (#"{"amplitudes":[1],"peaks":[1,1]}"#, "peaks must be a list of 1"),
        (#"{"amplitudes":[1],"channels":[{"min":[0]}]}"#, "channels[0].max"),
        (#"{"bits":8,"sample_rate":0,"samples_per_pixel":1,"data":[0,0]}"#, "sample_rate"),
        (#"{"bits":8,"sample_rate":1,"samples_per_pixel":1,"data":[0,999]}"#, "data[1]"),
        (#"{"bits":8,"sample_rate":1,"samples_per_pixel":1,"data":[0]}"#, "a min and a max"),
    ])
    func malformedDataIsRefusedWithThePlace(text: String, place: String) {
        #expect(fault(data: text.utf8)?.contains(place) == true)
    }

    @Test func lanesAndTheMarkersOfEachRingAreBounded() {
        func data(lanes: Int) -> String.UTF8View {
            let list = repeatElement(#"{"min":[0],"max":[0],"rms":[0]}"#, count: lanes)
            return #"{"amplitudes":[1],"duration":2,"channels":[\#(list.joined(separator: ","))]}"#
                .utf8
        }
        let markers = String(repeating: "&marker=1", count: 1000)
        #expect(fault(data: data(lanes: 1025))?.contains("at most 1024") == true)
        #expect(
            optionFault("style=circular&count=1&channels=split" + markers, data: data(lanes: 200))?
                .contains("200 lanes of 4001 elements") == true)
    }

    @Test(arguments: ["time=1", "marker=1", "axis", "end=1", "selection=0-1"])
    func secondsNeedADuration(query: String) {
        #expect(optionFault(query, data: "[1]".utf8)?.contains(#"Add "duration""#) == true)
    }

    @Test func idleDrawsAPlaceholderWithNoValues() throws {
        let svg = try drawn("movement=idle", data: #"{"amplitudes":[]}"#.utf8)
        #expect(Set(heights(svg)).count > 10)
        #expect(svg.contains("<animate "))
    }
}
