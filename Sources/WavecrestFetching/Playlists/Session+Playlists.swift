/// Telling a playlist from a file. Origins label playlists in many ways, so only the bytes count.
extension Session {
    enum Opened {
        /// Its bytes have been passed on.
        case file(Reply)
        case playlist(Playlist, Reply)
    }

    /// Requests a URL, by default the user's. A playlist is returned, and a file goes to `receive`.
    func open(
        _ url: AudioURL? = nil, headers: (AudioURL) -> Headers = { _ in [:] },
        receive: @escaping Receiver
    ) throws -> Opened {
        var held: [UInt8] = []
        var isFile = false
        let reply = try get(url ?? home, headers: headers) { reply, block in
            if isFile { return try receive(reply, block) }
            held += block
            isFile = !reply.isWholeFile || !Playlist.mayBegin(with: held)
            if isFile { return try held.withUnsafeBytes { try receive(reply, $0) } }
            guard held.count <= Playlist.mostBytes else {
                throw FetchError(
                    .tooLarge,
                    "The playlist \(reply.url.redacted) is larger than 8 MiB. Use longer segments.")
            }
        }
        guard !isFile, !held.isEmpty else { return .file(reply) }
        do throws(Playlist.Fault) {
            if let playlist = try Playlist(held) { return .playlist(playlist, reply) }
        } catch {
            throw FetchError(error.kind, "The playlist \(reply.url.redacted) \(error.predicate)")
        }
        try held.withUnsafeBytes { try receive(reply, $0) }
        return .file(reply)
    }

    /// Fetches a playlist that has to list segments. Returns the URL that they are relative to.
    func mediaPlaylist(at url: AudioURL) throws -> (Playlist.Media, AudioURL) {
        let wrong = FetchError(
            .unsupported,
            "\(url.redacted) should be a playlist of segments, and is not. "
                + "Only one master playlist is followed.")
        guard
            case .playlist(.media(let media), let reply) = try open(
                url, receive: { _, _ in throw wrong })
        else { throw wrong }
        return (media, reply.url)
    }
}
