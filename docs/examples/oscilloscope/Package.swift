// swift-tools-version: 6.3

import PackageDescription

let package = Package(
    name: "Oscilloscope",
    dependencies: [.package(name: "Wavecrest", path: "../../..")],
    targets: [
        .executableTarget(
            name: "oscilloscope",
            dependencies: [
                .product(name: "WavecrestCommands", package: "Wavecrest"),
                .product(name: "WavecrestRendering", package: "Wavecrest"),
            ])
    ]
)
