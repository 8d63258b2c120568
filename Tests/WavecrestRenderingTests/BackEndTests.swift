import Foundation
import FoundationXML
import Testing
import WavecrestCPNG
import WavecrestTestSupport

@testable import WavecrestRendering

/// The premultiplied channels of a PNG, as libpng reads it.
private func channels(ofPNG bytes: [UInt8]) throws -> [Int] {
    var image = png_image()
    image.version = png_uint_32(PNG_IMAGE_VERSION)
    return try bytes.withUnsafeBytes { bytes in
        try #require(png_image_begin_read_from_memory(&image, bytes.baseAddress, bytes.count) != 0)
        image.format = PNG_FORMAT_FLAG_COLOR | PNG_FORMAT_FLAG_ALPHA
        var rgba = [UInt8](repeating: 0, count: 4 * Int(image.width * image.height))
        try #require(png_image_finish_read(&image, nil, &rgba, 0, nil) != 0)
        return rgba.indices.map { Int(rgba[$0]) * ($0 % 4 == 3 ? 255 : Int(rgba[$0 | 3])) / 255 }
    }
}

/// How far a scene's PNG is from what librsvg makes of its SVG, in levels of 255.
private func difference(_ scene: Scene, scale: Int = 1) async throws -> (mean: Double, most: Int) {
    let result = try await runProgram(
        ["rsvg-convert", "--zoom", "\(scale)"], input: Array(scene.svg().utf8))
    try #require(result.status == 0, "\(result.errors)")
    let ours = try channels(ofPNG: scene.png(scale: Double(scale)))
    let theirs = try channels(ofPNG: result.output)
    try #require(ours.count == theirs.count)
    try #require(ours.contains { $0 > 0 })
    let errors = zip(ours, theirs).map { abs($0 - $1) }
    return (Double(errors.reduce(0, +)) / Double(errors.count), errors.max() ?? 0)
}

struct BackEndTests {
    @Test(arguments: allStyles, [false, true])
    func svgAndPNGAreTheSamePicture(style: any WaveformStyle, adorned: Bool) async throws {
        let scene = noise(style, width: 250, height: 70) {
            $0.playhead = 0.4
            guard adorned else { return }
            $0.lanes += $0.lanes
            $0.color = Paint(gradient: [Color(rgb: 0xFF0000), .transparent, .played])
            $0.background = Paint(Color.white.opacity(0.5))
            $0.markers = [Marker(start: 0.2), Marker(start: 0.5, end: 0.7, color: .black)]
            ($0.selection, $0.isRightToLeft, $0.movement) = (0.6...0.9, true, .idle(time: 0.5))
        }.scene
        let (mean, most) = try await difference(scene, scale: adorned ? 2 : 1)
        #expect(mean < 1, "\(style.name): \(mean), \(most)")
        #expect(most < 64, "\(style.name): \(mean), \(most)")
    }

    @Test func textIsInTheSamePlaceInBoth() async throws {
        let texts: [Shape] = [
            .text("Verse 1", at: Point(x: 4, y: 12), color: .black),
            .text("Привет", at: Point(x: 50, y: 26), anchor: .center, color: .black),
            .text("שלום 12", at: Point(x: 96, y: 40), anchor: .right, color: .black),
        ]
        let scene = Scene(size: Size(width: 100, height: 44), shapes: texts)
        let ink = Double(try scene.pixels().reduce(0) { $0 + Int($1.color.alpha) }) / 4400 / 4
        #expect(try await difference(scene, scale: 4).mean < ink / 2)
    }

    @Test(arguments: [
        ("</text><script>alert(1)</script>", nil), ("a & b \" ' ]]> &amp; <!--", nil),
        ("<b>Pango</b> %s %n", nil), ("序奏 مقدمة 🎸 é", nil), ("<\u{338} \"\u{301}", nil),
        ("a\0b\u{1B}c\u{FFFF}d\r\ne", "a b c d e"),
    ])
    func anyLabelStaysText(label: String, shown: String?) throws {
        let scene = noise(.bars) {
            ($0.title, $0.markers) = (label, [Marker(start: 0.1, label: label)])
        }.scene
        let root = try #require(XMLDocument(xmlString: scene.svg()).rootElement())
        let expected = shown ?? label
        #expect(Set(root.children?.compactMap(\.name) ?? []) == ["title", "g", "text"])
        #expect(root.elements(forName: "text").map(\.stringValue) == [expected])
        #expect(root.elements(forName: "title").map(\.stringValue) == [expected])
        #expect(root.attributes?.first { $0.name == "aria-label" }?.stringValue == expected)
        var bare = scene
        bare.shapes.removeLast()
        #expect(try scene.png() != bare.png())
    }

    @Test func anSVGHasARoleAndScales() {
        let svg = noise(.bars).scene.svg()
        #expect(svg.contains(#"viewBox="0 0 800 160" role="img" aria-label="Audio waveform""#))
    }

    @Test func idleAndTheWaveMoveWithoutScriptUnlessMotionIsUnwelcome() {
        for svg in [noise(.wave), noise(.bars) { $0.movement = .idle() }].map({ $0.scene.svg() }) {
            #expect(svg.contains("<animate "))
            #expect(svg.contains("prefers-reduced-motion"))
            #expect(!svg.contains("script"))
        }
        var still = WaveStyle.wave
        still.period = 0
        #expect(!noise(still).scene.svg().contains("<animate "))
    }

    @Test func twoSVGsShareAnIdOnlyForTheSameThing() {
        let ids = [(0.3, 800.0), (0.4, 800), (0.4, 400), (0.4, 400)].map { playhead, width in
            noise(.line, width: width) { $0.playhead = playhead }.scene.svg()
                .firstMatch(of: /id="(\w+)"/)?.1
        }
        #expect(Set(ids).count == 3)
    }
}
