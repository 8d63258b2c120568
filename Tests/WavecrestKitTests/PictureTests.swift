import Testing
import WavecrestKit
import WavecrestSystem
import WavecrestTestSupport

struct PictureTests {
    let folder: Folder

    init() throws { folder = try Folder() }

    @Test(arguments: ["png", "svg"])
    func theDefaultPictureIsTheCommands(form: String) async throws {
        let summary = try await AudioFile(folder.wav).summary()
        try WaveformPicture(summary).write(to: folder.path("library.\(form)"))
        _ = try await folder.output(of: "waveform", "-o \(folder.path("command.\(form)"))")
        let expected = try Files.read(folder.path("command.\(form)"))
        #expect(try Files.read(folder.path("library.\(form)")) == expected)
    }

    @Test func eachStyleOfASummaryIsTheCommands() async throws {
        let summary = try await AudioFile(folder.wav).summary()
        let styles: [any WaveformStyle] = [
            .bars, .line, .dots, .circular, .scrubber, .classic, .wave,
        ]
        for style in styles {
            let expected = try await folder.output(
                of: "waveform", "--style \(style.name) --output-format png")
            #expect(try WaveformPicture(summary, style: style).png() == expected, "\(style.name)")
        }
    }

    @Test func settingsMeanWhatTheCommandsFlagsMean() async throws {
        var picture = try await WaveformPicture(
            AudioFile(folder.wav).summary(), style: .classic, size: Size(width: 300, height: 100),
            range: 0.5...2.5, splitsChannels: true, scale: 2)
        picture.playhead = 0.25
        let flags =
            "--style classic --width 300 --height 100 --start 0.5 --end 2.5 --channels split "
            + "--dpr 2 --progress 0.25 --output-format png"
        let expected = try await folder.output(of: "waveform", flags)
        #expect(try picture.png(scale: 2) == expected)
    }

    @Test func theSpectrogramIsTheCommands() async throws {
        let png = try await AudioFile(folder.wav).spectrogramPNG(
            width: 240, height: 80, showsAxis: true, range: 0.5...2.5)
        let flags = "--width 240 --height 80 --axis --start 0.5 --end 2.5 --output-format png"
        #expect(try await png == folder.output(of: "spectrogram", flags))
    }

    @Test(arguments: [0, -1, Double.nan, .infinity, 1e300])
    func impossibleSizesAreRefused(side: Double) async throws {
        let summary = try swellSummary()
        await expectFailure(.invalidArgument, "width") {
            try WaveformPicture(summary, size: Size(width: side, height: 10))
        }
        await expectFailure(.invalidArgument, "height") {
            try WaveformPicture(summary, size: Size(width: 10, height: side))
        }
        await expectFailure(.invalidArgument, "scale") { try WaveformPicture(summary, scale: side) }
        await expectFailure(.rendering, "pixels") { try WaveformPicture(summary).png(scale: side) }
    }

    /// Whatever a user sets, the outcome is a picture or an error, and never a trap.
    @Test(
        arguments: [0, -1, Double.nan, .infinity, -.infinity, 1e300, 1e-300], [Int.min, 0, .max])
    func wildSettingsDoNotTrap(number: Double, count: Int) throws {
        var bars = BarsStyle.bars
        bars.count = count
        bars.spacing = number
        var scrubber = ScrubberStyle.scrubber
        scrubber.barWidth = number
        var ring = CircularStyle.circular
        ring.innerRadius = number
        var wave = WaveStyle.wave
        wave.layers = count
        wave.frequency = number
        let summary = try swellSummary()
        for style: any WaveformStyle in [bars, scrubber, ring, wave] {
            do throws(WavecrestError) {
                var picture = try WaveformPicture(
                    summary, style: style, size: Size(width: 60, height: 40))
                picture.playhead = number
                picture.markers = [Marker(start: number, end: 1)]
                picture.movement = .reactive(boost: number)
                #expect(picture.svg().hasPrefix("<svg"))
                let png = try picture.png()
                #expect(png.starts(with: [0x89, 0x50]))
            } catch {
                #expect(error.kind == .invalidArgument)
            }
        }
    }

    @Test func badRangesAndPathsAreRefused() async throws {
        let summary = try swellSummary()
        await expectFailure(.invalidArgument, "ends at 3 s") {
            try WaveformPicture(summary, range: 5...6)
        }
        await expectFailure(.invalidArgument, "start of range") {
            try WaveformPicture(summary, range: -1...2)
        }
        await expectFailure(.invalidArgument, "end after") {
            try WaveformPicture(summary, range: 1...1)
        }
        let picture = try WaveformPicture(summary, range: 1...Double.infinity)
        #expect(picture.visibleRange == 1...3)
        await expectFailure(.invalidArgument, ".png or .svg") {
            try picture.write(to: folder.path("wave.jpg"))
        }
        await expectFailure(.fileAccess, "cannot be written") {
            try picture.write(to: folder.path("missing/wave.svg"))
        }
    }
}
