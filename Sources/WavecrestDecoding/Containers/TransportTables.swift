/// Follows the tables of an MPEG transport stream, to notice where another recording is joined on.
///
/// The program association table (PAT) lists the programs. Each program's map (PMT) lists its
/// tracks, with the id (PID) that their packets carry. FFmpeg reads one PID with one codec, and so
/// would pass over a later recording that has others. See ISO/IEC 13818-1, 2.4.4.
struct TransportTables {
    private static let packetSize = 188
    /// MPEG-1 and -2, AAC in ADTS and LATM, and the AC-3, DTS and PCM of ATSC and Blu-ray.
    private static let soundTypes = Set([0x03, 0x04, 0x0F, 0x11] + (0x80...0x85) + [0x87])
    /// DVB gives this type to AC-3 and Opus, but also to subtitles.
    private static let privateType = 0x06

    private struct Entry: Equatable {
        let type: Int
        let id: Int
    }

    /// The first sound track of each program, by the program's number.
    private var sound: [Int: Entry] = [:]
    private var hasOneProgram = false

    /// Takes a packet that begins a table or a frame. Returns whether it is a map that no longer has
    /// the sound of the earlier ones.
    mutating func dropsSound(_ packet: [UInt8]) -> Bool {
        let payload = packet.number(at: 3) & 0x20 == 0 ? 4 : 5 + packet.number(at: 4)
        let isScrambled = packet.number(at: 3) & 0xC0 != 0
        // Sound and pictures begin with the bytes 0, 0, 1.
        guard !isScrambled, packet.number(at: payload, width: 3) != 1 else { return false }
        let table = payload + 1 + packet.number(at: payload)
        let length = packet.number(at: table + 1, width: 2) & 0xFFF
        let checksum = table + 3 + length - 4
        // A table that goes on in the next packet is left alone.
        guard checksum + 4 <= Self.packetSize else { return false }
        if packet.number(at: 1, width: 2) & 0x1FFF == 0 { hasOneProgram = length == 13 }
        guard packet.number(at: table) == 2 else { return false }

        var entries: [Entry] = []
        var offset = table + 12 + (packet.number(at: table + 10, width: 2) & 0xFFF)
        while offset + 5 <= checksum {
            let id = packet.number(at: offset + 1, width: 2) & 0x1FFF
            entries.append(Entry(type: packet.number(at: offset), id: id))
            offset += 5 + (packet.number(at: offset + 3, width: 2) & 0xFFF)
        }
        // A lone program is the same one, whatever number each recording gives it.
        let program = hasOneProgram ? 0 : packet.number(at: table + 3, width: 2)
        if let earlier = sound[program] { return !entries.contains(earlier) }
        sound[program] =
            entries.first { Self.soundTypes.contains($0.type) }
            ?? entries.first { $0.type == Self.privateType }
        return false
    }
}
