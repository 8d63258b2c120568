/// Memory that stays in place and starts on a cache line, for the loops in C.
struct AlignedBuffer<Element: BitwiseCopyable>: ~Copyable {
    let start: UnsafeMutablePointer<Element>
    let count: Int

    init(repeating element: Element, count: Int) {
        self.count = count
        start =
            UnsafeMutableRawPointer
            .allocate(byteCount: count * MemoryLayout<Element>.stride, alignment: 64)
            .initializeMemory(as: Element.self, repeating: element, count: count)
    }

    init(_ elements: [Element]) {
        self.init(repeating: elements[0], count: elements.count)
        start.update(from: elements, count: count)
    }

    deinit { start.deallocate() }
}
