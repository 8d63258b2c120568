import Foundation
import Testing
import WavecrestTestSupport
import WavecrestViews

struct SpectraPictureTests {
    let twoTones = SpectrumViewTests.twoTones
    let spectrogram = SpectrogramPictureView(maxPixels: 1 << 20)
    let spectrum = SpectrumPictureView(format: .svg, maxPixels: 1 << 20)

    /// The rows of a spectrogram in grey, as ffmpeg reads it.
    func greys(_ query: String, width: Int) async throws -> [[UInt8]] {
        let png = try await render(spectrogram, "palette=grey&\(query)", audio: twoTones).bytes
        let command = "ffmpeg -v error -f png_pipe -i - -f rawvideo -pix_fmt gray -"
        let pixels = try await runProgram(command.components(separatedBy: " "), input: png).output
        return stride(from: 0, to: pixels.count, by: width).map {
            Array(pixels[$0...].prefix(width))
        }
    }

    func svg(_ query: String) async throws -> String {
        String(decoding: try await render(spectrum, query, audio: twoTones).bytes, as: UTF8.self)
    }

    func labels(_ query: String) async throws -> [String] {
        try await svg("axis=true&\(query)").matches(of: />([^<>]+)<\/text>/).map { String($0.1) }
    }

    @Test(arguments: [
        "frequencyScale=linear&minFrequency=0", "bands=all&fftSize=4096", "bands=all",
        "frequencyScale=linear&minFrequency=0&bands=64",
    ])
    func tonesLieWhereTheyBelong(query: String) async throws {
        let rows = try await greys("width=20&height=50&dpr=2&\(query)", width: 40)
        #expect(rows.count == 100)
        for (column, frequency) in [(10, 500.0), (30, 2100)] {
            let brightest = try #require(rows.indices.max { rows[$0][column] < rows[$1][column] })
            #expect(abs(Double(brightest) + 0.5 - (100 - frequency / 40)) <= 2)
        }
    }

    @Test func aShadeIsALevel() async throws {
        let rows = try await greys("width=8&height=1&bands=1&floor=-40&ceiling=0", width: 8)
        #expect(abs(Int(rows[0][1]) - 217) <= 1)
        #expect(abs(Int(rows[0][6]) - 128) <= 1)
    }

    @Test func theLegendRunsFromCeilingToFloor() async throws {
        let rows = try await greys("width=300&height=148&axis=true&background=white", width: 300)
        let legend = rows[..<128].map { Int($0[245]) }
        #expect(legend == legend.sorted(by: >))
        #expect(legend[0] > 250)
        #expect(legend[127] < 5)
        // Labels to the left of the plot, below it, and to the right of the legend.
        for margin in [
            rows.flatMap { $0[..<50] }, rows[138...].flatMap { $0 }, rows.flatMap { $0[258...] },
        ] {
            #expect(margin.contains { $0 < 128 })
        }
    }

    @Test func aSpectrumHasABarForEachBand() async throws {
        #expect(try await svg("bands=12").ranges(of: "<rect").count == 12)
        let line = try await svg("bands=all&title=<b>")
        #expect(!line.contains("<rect"))
        #expect(line.contains("<path"))
        #expect(!line.contains("<b>"))
    }

    @Test(arguments: [
        ("", "50 Hz,100 Hz,200 Hz,300 Hz,500 Hz,1 kHz,2 kHz,3 kHz"),
        ("bands=all&width=400", "0 Hz,1 kHz,2 kHz,3 kHz,4 kHz"),
        ("minFrequency=990&maxFrequency=1030&width=400", "990 Hz,1 kHz,1010 Hz,1020 Hz,1030 Hz"),
    ])
    func axesHaveRoundLabels(query: String, frequencies: String) async throws {
        let levels = ["-80 dB", "-60 dB", "-40 dB", "-20 dB", "0 dB"]
        #expect(try await labels(query) == levels + frequencies.components(separatedBy: ","))
    }

    @Test(arguments: [
        ("axis=true&width=199", "axis"), ("background=red", "background"), ("count=5", "count"),
        ("width=2000&height=2000", "width"), ("bands=32768", "bands"), ("palette=jet", "palette"),
    ])
    func refuses(query: String, option: String) async throws {
        #expect(try await refusal { try plan(spectrogram, query) }?.option == option)
    }
}
