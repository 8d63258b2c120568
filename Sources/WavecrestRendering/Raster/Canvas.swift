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
            case .text(let text): try Typesetter.draw(text, on: self)
            case .image(let image, let rect): draw(image, in: rect)
            case .animation(let still, _): try draw(still)
            }
        }
    }

    private func fill(_ outline: Outline, with paint: Paint) throws(RenderingError) {
        allowance -= coverage.effort(of: outline)
        guard allowance >= 0 else { throw .tooIntricate }
        guard let pixels = pixels.baseAddress else { return }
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
