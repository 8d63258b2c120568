private import Glibc

/// Pixels to draw shapes on. One belongs to one thread.
final class Canvas {
    let width: Int
    let height: Int
    /// Pixels to a point.
    let scale: Vector
    /// Row by row from the top. They live as long as the canvas.
    let pixels: UnsafeMutableBufferPointer<Pixel>
    /// How much more effort, as `Coverage` counts it, drawing may take.
    var allowance = Double.infinity
    private let coverage: Coverage
    /// Where groups are drawn. It is clear between them.
    private var spare: Canvas?
    /// The rows that paths and text may have changed, so that a group in one lane of many costs
    /// only that lane's pixels.
    private var filledRows: Range<Int>?

    init(size: Size, width: Int, height: Int) throws(RenderingError) {
        guard let memory = calloc(width * height, MemoryLayout<Pixel>.size) else {
            throw .outOfMemory
        }
        self.width = width
        self.height = height
        scale = Vector(Double(width) / size.width, Double(height) / size.height)
        pixels = UnsafeMutableBufferPointer(
            start: memory.bindMemory(to: Pixel.self, capacity: width * height),
            count: width * height)
        coverage = Coverage(width: width, height: height)
    }

    deinit { free(pixels.baseAddress) }

    func draw(_ shapes: [Shape]) throws(RenderingError) {
        for shape in shapes {
            var outline = Outline(scale: scale, width: width)
            switch shape.kind {
            case .rectangles(let rects, let radius, let paint):
                for rect in rects where rect.width > 0 && rect.height > 0 {
                    outline.add(rect, cornerRadius: radius)
                }
                try fill(outline, with: paint)
            case .fill(let path, let paint):
                outline.add(insideOf: path)
                try fill(outline, with: paint)
            case .stroke(let path, let width, let paint):
                outline.add(strokeOf: path, width: width)
                try fill(outline, with: paint)
            case .text(let text):
                markFilled(from: 0, to: Double(height))
                try Typesetter.draw(text, on: self)
            case .image(let image, let rect): draw(image, in: rect)
            case .photo(let photo, let rect, let radius):
                outline.add(rect, cornerRadius: radius)
                fill(outline, with: photo, stretchedOver: rect)
            case .group(let shapes, let opacity): try draw(shapes, opacity: opacity)
            case .animation(let still, _): try draw(still)
            }
        }
    }

    /// Draws on a spare canvas, and moves what was drawn over to this one.
    private func draw(_ shapes: [Shape], opacity: Double) throws(RenderingError) {
        let size = Size(width: Double(width) / scale.x, height: Double(height) / scale.y)
        let layer =
            if let spare { spare } else { try Canvas(size: size, width: width, height: height) }
        spare = layer
        layer.allowance = allowance
        layer.filledRows = nil
        try layer.draw(shapes)
        allowance = layer.allowance
        guard let rows = layer.filledRows else { return }
        let share = UInt32((opacity * 255).rounded())
        for index in rows.lowerBound * width..<rows.upperBound * width
        where layer.pixels[index] != 0 {
            pixels[index] = layer.pixels[index].scaled(by: share).over(pixels[index])
            layer.pixels[index] = 0
        }
    }

    private func markFilled(from top: Double, to bottom: Double) {
        let first = Int(top.clamped(0, Double(height)))
        let end = max(first, Int((bottom + 2).clamped(0, Double(height))))
        filledRows =
            min(first, filledRows?.lowerBound ?? first)..<max(end, filledRows?.upperBound ?? end)
    }

    private func fill(_ outline: Outline, with paint: Paint) throws(RenderingError) {
        allowance -= coverage.effort(of: outline)
        guard allowance >= 0 else { throw .tooIntricate }
        guard let pixels = pixels.baseAddress else { return }
        markFilled(from: Double(outline.bounds.0.y), to: Double(outline.bounds.1.y))
        let width = width
        let solid = paint.solid.map { Pixel($0) }
        let gradient = solid == nil ? paint.pixels(count: paint.isVertical ? height : width) : []
        gradient.withUnsafeBufferPointer { gradient in
            coverage.forEachRun(in: outline) { y, columns, share in
                let row = pixels + y * width
                if let color = solid ?? (paint.isVertical ? gradient[y] : nil) {
                    let source = color.scaled(by: share)
                    if source >> 24 == 255 {
                        for x in columns { row[x] = source }
                    } else {
                        for x in columns { row[x] = source.over(row[x]) }
                    }
                } else {
                    for x in columns { row[x] = gradient[x].scaled(by: share).over(row[x]) }
                }
            }
        }
    }

    private func fill(_ outline: Outline, with photo: Photo, stretchedOver rect: Rect) {
        func source(_ pixel: Int, scale: Double, from start: Double, length: Double) -> Int {
            let place = ((Double(pixel) + 0.5) / scale - start) / length
            return Int((place * Double(photo.side)).clamped(0, Double(photo.side - 1)))
        }
        coverage.forEachRun(in: outline) { y, columns, share in
            let row = source(y, scale: scale.y, from: rect.y, length: rect.height)
            for x in columns {
                let color = photo[source(x, scale: scale.x, from: rect.x, length: rect.width), row]
                pixels[y * width + x] = Pixel(color).scaled(by: share).over(pixels[y * width + x])
            }
        }
    }

    /// Each pixel takes the image's pixel that lies under its centre.
    private func draw(_ image: IndexedImage, in rect: Rect) {
        func sources(count: Int, from start: Double, length: Double, in sourceCount: Int) -> [Int?]
        {
            (0..<count).map { index in
                let place = (Double(index) + 0.5 - start) / length * Double(sourceCount)
                return place >= 0 && place < Double(sourceCount) ? Int(place) : nil
            }
        }
        let columns = sources(
            count: width, from: rect.x * scale.x, length: rect.width * scale.x, in: image.width)
        let rows = sources(
            count: height, from: rect.y * scale.y, length: rect.height * scale.y, in: image.height)
        let colors = image.palette.map { Pixel($0) } + repeatElement(0, count: 256)
        for case (let y, let row?) in rows.enumerated() {
            for case (let x, let column?) in columns.enumerated() {
                let color = colors[Int(image.indices[row * image.width + column])]
                pixels[y * width + x] = color.over(pixels[y * width + x])
            }
        }
    }
}
