/// Why a view cannot be given. Each text names the cause and the remedy.
package enum ViewError: Error, Equatable {
    /// The body is at fault, not an option.
    case invalidRequest(String)
    /// The summary is here, and this view needs the audio.
    case sourceEvicted
    /// The option would show tags or chapters to a caller who has no right to them.
    case tagsForbidden(option: String)

    package var message: String {
        switch self {
        case .invalidRequest(let message): message
        case .tagsForbidden(let option):
            "\(option) shows what is in the file's tags, which needs a key, a signature, or a token "
                + "for card or source. Send one, or leave \(option) out."
        case .sourceEvicted:
            "Only the summary of this audio is stored, and this request needs the audio itself. "
                + "Upload it again, with pin=true to keep it, or ask for less detail."
        }
    }
}
