private import WavecrestCCairo

/// Pixels that Cairo draws shapes on. One belongs to one thread.
final class Canvas {
    private let size: Size
    private let pixelCount: Int
    private let surface: OpaquePointer?
    private let context: OpaquePointer?

    init(size: Size, width: Int, height: Int) throws(RenderingError) {
        self.size = size
        pixelCount = width * height
        surface = cairo_image_surface_create(CAIRO_FORMAT_ARGB32, Int32(width), Int32(height))
        context = cairo_create(surface)
        guard cairo_status(context) == CAIRO_STATUS_SUCCESS else { throw .outOfMemory }
        cairo_scale(context, Double(width) / size.width, Double(height) / size.height)
        cairo_set_line_cap(context, CAIRO_LINE_CAP_ROUND)
        cairo_set_line_join(context, CAIRO_LINE_JOIN_ROUND)
    }

    deinit {
        cairo_destroy(context)
        cairo_surface_destroy(surface)
    }

    /// The premultiplied pixels, which live as long as the canvas.
    func finish() throws(RenderingError) -> UnsafeMutableBufferPointer<UInt32> {
        cairo_surface_flush(surface)
        guard cairo_status(context) == CAIRO_STATUS_SUCCESS,
            let data = UnsafeMutableRawPointer(cairo_image_surface_get_data(surface))
        else { throw .outOfMemory }
        return UnsafeMutableBufferPointer(
            start: data.assumingMemoryBound(to: UInt32.self), count: pixelCount)
    }

    func draw(_ shapes: [Shape]) {
        for shape in shapes {
            switch shape.kind {
            case .rectangles(let rects, let radius, let paint):
                use(paint)
                for rect in rects where rect.width > 0 && rect.height > 0 {
                    fill(rect, radius: rect.fitting(cornerRadius: radius))
                }
            case .fill(let path, let paint):
                use(paint)
                trace(path)
                cairo_fill(context)
            case .stroke(let path, let width, let paint):
                use(paint)
                trace(path)
                cairo_set_line_width(context, width.drawable)
                cairo_stroke(context)
            case .text(let text):
                use(Paint(text.color))
                Typesetter.draw(text, on: context)
            case .image(let image, let rect):
                draw(image, in: rect)
            case .animation(let still, _):
                draw(still)
            }
        }
    }

    private func use(_ paint: Paint) {
        if let color = paint.solid?.components {
            return cairo_set_source_rgba(context, color.x, color.y, color.z, color.w)
        }
        let gradient = cairo_pattern_create_linear(
            0, 0, paint.isVertical ? 0 : size.width, paint.isVertical ? size.height : 0)
        for stop in paint.drawnStops {
            let color = stop.color.components
            cairo_pattern_add_color_stop_rgba(
                gradient, stop.offset, color.x, color.y, color.z, color.w)
        }
        cairo_set_source(context, gradient)
        cairo_pattern_destroy(gradient)
    }

    private func trace(_ path: Path) {
        for step in path.steps {
            switch step {
            case .move(let point): cairo_move_to(context, point.x.drawable, point.y.drawable)
            case .line(let point): cairo_line_to(context, point.x.drawable, point.y.drawable)
            case .curve(let first, let second, let end):
                cairo_curve_to(
                    context, first.x.drawable, first.y.drawable, second.x.drawable,
                    second.y.drawable, end.x.drawable, end.y.drawable)
            case .close: cairo_close_path(context)
            }
        }
    }

    private func fill(_ rect: Rect, radius: Double) {
        let (left, top) = (rect.x.drawable, rect.y.drawable)
        let (right, bottom) = (rect.maxX.drawable, rect.maxY.drawable)
        let radius = radius.drawable
        if radius > 0 {
            cairo_arc(context, right - radius, top + radius, radius, -.pi / 2, 0)
            cairo_arc(context, right - radius, bottom - radius, radius, 0, .pi / 2)
            cairo_arc(context, left + radius, bottom - radius, radius, .pi / 2, .pi)
            cairo_arc(context, left + radius, top + radius, radius, .pi, 1.5 * .pi)
        } else {
            cairo_rectangle(context, left, top, right - left, bottom - top)
        }
        cairo_fill(context)
    }

    private func draw(_ image: IndexedImage, in rect: Rect) {
        guard rect.width > 0, rect.height > 0 else { return }
        let source = cairo_image_surface_create(
            CAIRO_FORMAT_ARGB32, Int32(image.width), Int32(image.height))
        defer { cairo_surface_destroy(source) }
        if let data = UnsafeMutableRawPointer(cairo_image_surface_get_data(source)) {
            let colors = image.palette.map(\.premultiplied) + repeatElement(0, count: 256)
            let pixels = data.assumingMemoryBound(to: UInt32.self)
            for place in 0..<image.indices.count {
                pixels[place] = colors[Int(image.indices[place])]
            }
            cairo_surface_mark_dirty(source)
        }
        cairo_save(context)
        cairo_translate(context, rect.x, rect.y)
        cairo_scale(context, rect.width / Double(image.width), rect.height / Double(image.height))
        cairo_set_source_surface(context, source, 0, 0)
        cairo_pattern_set_filter(cairo_get_source(context), CAIRO_FILTER_NEAREST)
        cairo_paint(context)
        cairo_restore(context)
    }
}
