import WavecrestCrypto
import WavecrestViews

/// Makes and checks signatures and tokens. The first key signs and all verify, so that keys can
/// be rotated.
package struct Signer: Sendable {
    private let keys: [[UInt8]]

    package init?(keys: [String]) {
        guard !keys.isEmpty else { return nil }
        self.keys = keys.map { Array($0.utf8) }
    }

    /// `target` is a path from `/v1/` on, with any query, exactly as it will be sent.
    package func signed(_ target: String, expires: Int?) -> String {
        func adding(_ parameter: String, to target: String) -> String {
            "\(target)\(target.contains("?") ? "&" : "?")\(parameter)"
        }
        let message = expires.map { adding("expires=\($0)", to: target) } ?? target
        return adding("signature=\(mac(of: message, key: keys[0]))", to: message)
    }

    /// `subject` is the id or URL of the audio.
    package func token(for subject: String, views: [String], expires: Int?) -> String {
        let expiry = String(expires ?? 0)
        let views = views.joined(separator: ",")
        let message = Self.tokenMessage(subject, expiry, views)
        return "\(expiry)~\(views)~\(mac(of: message, key: keys[0]))"
    }

    func verifies(_ signature: some StringProtocol, of message: String) -> Bool {
        keys.count {
            constantTimeEquals(Array(mac(of: message, key: $0).utf8), Array(signature.utf8))
        } > 0
    }

    /// Nil unless one of the keys made it for `subject`.
    func verified(token text: String, for subject: String) -> Token? {
        let fields = text.split(separator: "~", omittingEmptySubsequences: false).map(String.init)
        // The MAC covers the fields joined by line feeds. If a field could hold one, two different
        // sets of fields could have the same MAC.
        guard fields.count == 3, let expiry = Int(fields[0]), !text.utf8.contains(10),
            verifies(fields[2], of: Self.tokenMessage(subject, fields[0], fields[1]))
        else { return nil }
        return Token(
            text: text, expires: expiry == 0 ? nil : expiry, views: fields[1].split(separator: ","))
    }

    private static func tokenMessage(_ fields: String...) -> String {
        (["token"] + fields).joined(separator: "\n")
    }

    private func mac(of message: String, key: [UInt8]) -> String {
        HMAC.sha256(key: key, message: Array(message.utf8)).base64URL
    }
}

/// The right to some views of one audio.
struct Token: Sendable {
    let text: String
    let expires: Int?
    let views: [Substring]

    /// What a token for some audio is made for: its id in lower case, or else its URL.
    static func subject(id: String?, url: String?) -> String { id?.lowercased() ?? url ?? "" }

    func covers(_ view: String) -> Bool {
        // The events end with the JSON of `peaks`, so a token for them gives that too.
        views.contains { $0 == view || $0 == family(ofView: view) }
            || view == "peaks" && views.contains("peaks.events")
    }
}
