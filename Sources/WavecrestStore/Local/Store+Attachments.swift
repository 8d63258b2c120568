import WavecrestCrypto

// Attachments are derived results and URL links: small values that are stored with an entry and
// removed with it. They can be made again, so a write is silently skipped if the entry is gone or
// the budget has no room.
extension Store {
    package func derived(_ id: AudioID, key: String) throws -> [UInt8]? {
        try attachment(Key(.derived, key), of: id)
    }

    /// Stores a derived result. It stays after the source is evicted, and is removed when a summary
    /// of another decoder revision is stored.
    package func putDerived(_ bytes: [UInt8], for id: AudioID, key: String) throws {
        try attach(bytes, as: Key(.derived, key), to: id)
    }

    package func link(_ key: String) throws -> URLLink? {
        let key = Key(.link, key)
        guard let id = index.withLock({ $0.owner(ofLink: key.tag) }) else { return nil }
        return try attachment(key, of: id).flatMap { try? URLLink(bytes: $0) }
    }

    package func putLink(_ link: URLLink, for key: String) throws {
        try attach(link.bytes, as: Key(.link, key), to: link.id)
    }

    package func removeLink(_ key: String) throws { try changing { try detach(Key(.link, key)) } }

    /// The key of an attachment. Only its hash reaches the disk, since a URL may hold a secret.
    private struct Key {
        let kind: EntryFile.Kind
        let digest: [UInt8]

        init(_ kind: EntryFile.Kind, _ text: String) {
            self.kind = kind
            digest = SHA256.hash(Array("\(kind.rawValue) \(text)".utf8))
        }

        var tag: UInt64 { digest.prefix(8).reduce(0) { $0 << 8 | UInt64($1) } }

        func names(_ part: EntryFile) -> Bool { part.kind == kind && part.tag == tag }

        /// The label that the file is sealed with. A file's name has only 8 bytes of the digest,
        /// but this has all 32, so two keys whose names collide cannot read each other's value.
        func label(in id: AudioID) -> [UInt8] { id.digest + digest }
    }

    private func attachment(_ key: Key, of id: AudioID) throws -> [UInt8]? {
        guard let part = record(id)?.parts.first(where: key.names) else { return nil }
        return try readSealed(part, in: id, label: key.label(in: id))?.payload
    }

    private func attach(_ bytes: [UInt8], as key: Key, to id: AudioID) throws {
        let part = EntryFile(key.kind, tag: key.tag, size: bytes.count + SealedFile.trailerSize)
        let trailer = SealedFile(payload: bytes).trailer(label: key.label(in: id))
        let file = try stage(bytes, trailer: trailer)
        try changing {
            if key.kind == .link { try detach(key, unlessOf: id) }
            guard record(id) != nil, (try? requireRoom(for: [part], in: id)) != nil else { return }
            try place(file, as: part, in: id)
            makeRoom(for: id)
        }
    }

    private func detach(_ link: Key, unlessOf kept: AudioID? = nil) throws {
        guard let id = index.withLock({ $0.owner(ofLink: link.tag) }), id != kept else { return }
        try remove(from: id, where: link.names)
    }
}
