/// The bytes that mark a discontinuity in an MPEG transport stream that was joined from a playlist's
/// segments. The download writes them, and the decoder starts a new clock at them.
///
/// They are a null packet, which every other program skips (ISO/IEC 13818-1, table 2-3).
package var transportStreamJoint: [UInt8] {
    let start = [0x47, 0x1F, 0xFF, 0x10] + Array("EXT-X-DISCONTINUITY".utf8)
    return start + repeatElement(0xFF, count: 188 - start.count)
}
