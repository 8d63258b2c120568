private import Synchronization
private import WavecrestCPango

/// Draws text with Pango, which shapes any script and falls back from font to font.
enum Typesetter {
    /// Pango's objects are not safe to share.
    private static let lock = Mutex(())

    static func draw(_ text: Text, on canvas: Canvas) throws(RenderingError) {
        let room = Text.width(of: text.string, size: text.size) * (text.isBold ? Text.boldWidth : 1)
        guard room > 0, text.size >= 1, text.size <= 1000 else { return }
        let color = text.color.components
        let style = wavecrest_text_style(
            x: text.origin.x.drawable, y: text.origin.y.drawable, anchor: text.anchor.share,
            size: text.size, room: room, red: color.x, green: color.y, blue: color.z,
            alpha: color.w, is_bold: text.isBold)
        let failure: RenderingError? = lock.withLock { _ in
            guard wavecrest_text_load() else { return .textUnavailable }
            let succeeded = wavecrest_text_draw(
                text.string, style, canvas.pixels.baseAddress, Int32(canvas.width),
                Int32(canvas.height), canvas.scale.x, canvas.scale.y)
            return succeeded ? nil : .outOfMemory
        }
        if let failure { throw failure }
    }
}
