import WavecrestSystem

@testable import WavecrestFetching

/// The input is what an origin sends: a playlist, a gzipped body, or a broadcast with song titles.
func fuzzPlaylists(_ input: [UInt8]) throws -> Bool {
    for unzips in [false, true] {
        let (whole, inPieces) = (filtered([input[...]], unzips), filtered(input.pieces, unzips))
        try require(whole == inPieces, "How a body is cut makes no difference.")
    }
    guard let playlist = try? Playlist(input) else { return false }
    guard case .media(let media) = playlist else { return true }
    for segment in media.segments {
        try require(segment.duration.isFinite && segment.duration >= 0, "A duration is a number.")
        try require(segment.resource.range?.isEmpty != true, "A range has bytes.")
        try require(!segment.resource.uri.isEmpty, "A segment has a URI.")
    }
    return true
}

/// Nil if the body is refused.
private func filtered(_ blocks: [ArraySlice<UInt8>], _ unzips: Bool) -> [UInt8]? {
    var filters = BodyFilters(unzips: unzips, metadataInterval: unzips ? nil : 7)
    var output: [UInt8] = []
    do {
        for block in blocks where !block.isEmpty {
            try block.withUnsafeBytes { bytes in
                try filters.pass(bytes) { output.append(contentsOf: $0) }
            }
        }
        try filters.finish()
        return output
    } catch {
        return nil
    }
}

let playlistSeeds = [
    """
    #EXTM3U
    #EXT-X-TARGETDURATION:2
    #EXT-X-MEDIA-SEQUENCE:7
    #EXT-X-KEY:METHOD=NONE
    #EXT-X-MAP:URI="head.mp4",BYTERANGE="700@0"
    #EXTINF:1.5,Title
    #EXT-X-BYTERANGE:900@700
    a.m4s
    #EXT-X-DISCONTINUITY
    #EXT-X-GAP
    #EXT-X-BYTERANGE:900
    a.m4s
    #EXT-X-ENDLIST
    """,
    """
    #EXTM3U
    #EXT-X-MEDIA:TYPE=AUDIO,GROUP-ID="a",DEFAULT=YES,URI="sound.m3u8"
    #EXT-X-STREAM-INF:BANDWIDTH=64000,CODECS="mp4a.40.2,avc1.4d401e",AUDIO="a"
    video.m3u8
    """,
]
