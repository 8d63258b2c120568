import WavecrestDecoding
import WavecrestOptions
import WavecrestText
import WavecrestViews

private let catalog = Catalog(maxPixels: 160_000)

/// Renders `VIEW?QUERY`, which is taken as written. False if that is refused in the proper way.
func render(_ target: String, with draw: (Plan) async throws -> Output?) async throws -> Bool {
    let name = String(target.prefix { $0 != "?" })
    let pairs = target.dropFirst(name.count + 1).split(separator: "&").map { pair in
        let name = pair.prefix { $0 != "=" }
        return (name: String(name), value: String(pair.dropFirst(name.count + 1)))
    }
    do {
        let output: Output?
        if let view = catalog.views.first(where: { $0.name == name }) {
            let options = try Options(pairs, table: view.options, owner: name)
            let plan = try view.plan(options)
            try options.requireAllRead()
            output = options.askForMuch ? nil : try await draw(plan)
        } else if let wave = catalog.waves.first(where: { $0.name == name }) {
            output = try wave.plan(Options(pairs, table: wave.options, owner: name))()
        } else {
            return false
        }
        guard let bytes = output?.bytes else { return false }
        try check(bytes, ofView: name, target: target)
        return true
    } catch let error where error is ViewError || error is OptionError || error is DecodeError {
        return false
    }
}

private func check(_ bytes: [UInt8], ofView name: String, target: String) throws {
    if !name.contains(".") {
        try require((try? JSON(parsing: bytes)) != nil, "A JSON reply can be read.")
    } else if name.hasSuffix(".svg") {
        for word in ["nan", "inf", "<script"] where word == "<script" || !target.has(word) {
            try require(bytes.firstRange(of: word.utf8) == nil, "An SVG holds no \(word).")
        }
    }
}

extension String {
    fileprivate func has(_ word: String) -> Bool { Array(utf8).firstRange(of: word.utf8) != nil }
}

extension Options {
    /// Such requests are valid, but would take all of the fuzzer's time.
    fileprivate var askForMuch: Bool {
        let sizes = ["count", "bins", "bands", "perSecond", "fftSize"]
        return given.contains { sizes.contains($0.name) && Double($0.value) ?? 0 > 2048 }
    }
}

/// The input is `VIEW?QUERY`.
func fuzzOptions(_ input: [UInt8]) async throws -> Bool {
    try await render(String(decoding: input, as: UTF8.self)) { try await $0.render(LocalAudio()) }
}

/// The input is `VIEW?QUERY` on one line, and then a body.
func fuzzPrecomputed(_ input: [UInt8]) async throws -> Bool {
    let (target, body) = input.headAndRest
    _ = Precomputed.recognizes(head: body)
    return try await render(target) { try $0.renderPrecomputed?(body) }
}

/// Every view, and every option with a value that it takes alone.
func optionSeeds() async throws -> [[UInt8]] {
    let styles = ["dancingBars", "line", "dots", "circular", "scrubber", "classic", "wave"]
    let formats = ["wavesurfer", "audiowaveform", "telegram", "discord", "whatsapp", "matrix"]
    let settings = ["?"] + styles.map { "?style=\($0)&" } + formats.map { "?format=\($0)&" }
    var seeds = [
        "waveform.svg?marker=0.1-0:00.5,orange,<script>&selection=0.2-0.4&axis=true&time=0.3"
    ]
    for view in catalog.views as [any Offering] + catalog.waves {
        // A PNG is slow to make, and takes the same options as an SVG.
        let size = view.name.hasSuffix(".png") ? "&width=120&height=60" : ""
        for option in view.options {
            let targets = (size.isEmpty ? settings : ["?"]).map {
                "\(view.name)\($0)\(option.name)=\(option.schema.example)\(size)"
            }
            for target in targets where try await fuzzOptions(Array(target.utf8)) {
                seeds.append(target)
                break
            }
        }
    }
    return seeds.map { Array($0.utf8) }
}

extension OptionSpec.Schema {
    fileprivate var example: String {
        switch self {
        case .flag: "true"
        case .integer(let range): "\(min(max(64, range.lowerBound), range.upperBound))"
        case .number(let range): "\(min(max(0.5, range.lowerBound), range.upperBound))"
        case .choice(let names): names[names.count - 1]
        case .text(let kind, let example): kind == "TIME" ? "0:00.5" : example
        }
    }
}

let precomputedSeeds: [[UInt8]] =
    [
        #"waveform.svg?count=4\#n[0.2, 1, 4e-1]"#,
        #"waveform.png?width=60&height=30&time=2\#n{"amplitudes": [0.2, 1], "duration": 12.5}"#,
        #"waveform.svg?style=classic&width=40&channels=split&axis=true&start=1.5\#n"#
            + #"{"amplitudes": [1], "peaks": [1], "start": 1, "end": 2, "id": "\u00e9\n", "#
            + #""channels": [{"min": [-1], "max": [1], "rms": [0.5]}], "a": [null, true]}"#,
        #"waveform.svg?style=line&count=9&scale=db\#n{"version": 2, "channels": 1, "bits": 8, "#
            + #""sample_rate": 8000, "samples_per_pixel": 256, "length": 2, "data": [-1,1,-9,9]}"#,
    ].map { Array($0.utf8) } + [
        Array("waveform.svg?count=4&progress=0.5\n".utf8)
            + [Int32(2), 1, 8000, 256, 1, 2, 0x09F7_01FF].withUnsafeBytes(Array.init)
    ]
