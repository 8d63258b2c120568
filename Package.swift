// swift-tools-version: 6.3

import PackageDescription

/// Per-sample loops are a hundred times slower unoptimised, and tests count their allocations.
let optimized: [SwiftSetting] = [.unsafeFlags(["-O"], .when(configuration: .debug))]

/// CI builds the release configuration, because compiling each module whole is quicker. With this
/// variable set, that configuration optimises and links as the debug one does.
let isQuickBuild = Context.environment["QUICK_BUILD"] != nil

/// Loading the Swift runtime would double the start-up of every command and worker.
let selfContained: [LinkerSetting] =
    isQuickBuild ? [] : [.unsafeFlags(["-static-stdlib"], .when(configuration: .release))]

/// Where Pango's headers lie. Its pkg-config file would find them, but would also link the library.
let pangoHeaders: [CSetting] = [
    .unsafeFlags(
        ["pango-1.0", "cairo", "harfbuzz", "glib-2.0"].map { "-I/usr/include/\($0)" }
            + ["lib/x86_64-linux-gnu", "lib/aarch64-linux-gnu", "lib64", "lib"].map {
                "-I/usr/\($0)/glib-2.0/include"
            })
]

/// C code of our own: the folder Sources/C/Crypto is the module WavecrestCCrypto.
func shim(_ name: String, settings: [CSetting] = []) -> Target {
    .target(name: "WavecrestC\(name)", path: "Sources/C/\(name)", cSettings: settings)
}

/// A library of the system, with its module map in Sources/C.
func library(_ name: String, pkgConfig: String, apt: String) -> Target {
    .systemLibrary(
        name: "WavecrestC\(name)", path: "Sources/C/\(name)", pkgConfig: pkgConfig,
        providers: [.apt([apt])])
}

func tests(of module: String, using others: [Target.Dependency] = []) -> Target {
    .testTarget(
        name: "\(module)Tests",
        dependencies: [.target(name: module), "WavecrestTestSupport"] + others)
}

/// scripts/fuzz builds the harnesses as a program. Otherwise they replay the kept cases as tests.
func fuzzing(of modules: [Target.Dependency]) -> Target {
    Context.environment["FUZZING"] == nil
        ? .testTarget(
            name: "WavecrestFuzzing", dependencies: modules + ["WavecrestTestSupport"],
            path: "Tests/Fuzzing", exclude: ["cases", "Fuzzer.swift"])
        : .executableTarget(
            name: "WavecrestFuzzing", dependencies: modules, path: "Tests/Fuzzing",
            exclude: ["cases", "ReplayTests.swift"])
}

let package = Package(
    name: "Wavecrest",
    products: [
        .executable(name: "wavecrest", targets: ["wavecrest"]),
        .library(name: "WavecrestKit", targets: ["WavecrestKit"]),
        .library(name: "WavecrestCommands", targets: ["WavecrestCommands"]),
        .library(name: "WavecrestRendering", targets: ["WavecrestRendering"]),
        .library(name: "WavecrestSignal", targets: ["WavecrestSignal"]),
        .library(name: "WavecrestWaveform", targets: ["WavecrestWaveform"]),
    ],
    targets: [
        // Imports go one way, down this list.
        .executableTarget(
            name: "wavecrest", dependencies: ["WavecrestCommands"], linkerSettings: selfContained),
        .target(
            name: "WavecrestCommands",
            dependencies: ["WavecrestService", "WavecrestReports", "WavecrestS3"]),
        .target(name: "WavecrestReports", dependencies: ["WavecrestViews"]),
        .target(
            name: "WavecrestService",
            dependencies: [
                "WavecrestViews", "WavecrestFetching", "WavecrestStore", "WavecrestHTTP",
                "WavecrestWeb",
            ]),
        .target(
            name: "WavecrestWeb", dependencies: ["WavecrestViews"], exclude: ["files"],
            plugins: ["EmbedWebFiles"]),
        .target(name: "WavecrestKit", dependencies: ["WavecrestViews", "WavecrestCrypto"]),
        .target(
            name: "WavecrestViews",
            dependencies: [
                "WavecrestDecoding", "WavecrestRendering", "WavecrestSchemas", "WavecrestCrypto",
            ]),
        .target(
            name: "WavecrestFetching",
            dependencies: ["WavecrestCurl", "WavecrestText", "WavecrestCrypto", "WavecrestCZlib"]),
        .target(
            name: "WavecrestS3", dependencies: ["WavecrestStore", "WavecrestCurl", "WavecrestText"]),
        .target(name: "WavecrestCurl", dependencies: ["WavecrestSystem", "WavecrestCCurl"]),
        .target(name: "WavecrestStore", dependencies: ["WavecrestCrypto", "WavecrestSystem"]),
        .target(
            name: "WavecrestDecoding",
            dependencies: [
                "WavecrestSignal", "WavecrestSystem", "WavecrestCSndfile", "WavecrestCMpg123",
                "WavecrestCOpus",
                "WavecrestCVorbis", "WavecrestCLibav", "WavecrestCSamples", "WavecrestAdmission",
                "WavecrestCSoxr", "WavecrestCImage",
            ],
            swiftSettings: optimized),
        .target(
            name: "WavecrestRendering",
            dependencies: ["WavecrestOptions", "WavecrestCPango", "WavecrestCPNG"],
            swiftSettings: optimized),
        .target(
            name: "WavecrestSignal",
            dependencies: ["WavecrestWaveform", "WavecrestCEbur128", "WavecrestCSignal"],
            swiftSettings: optimized),
        .target(
            name: "WavecrestWaveform",
            dependencies: ["WavecrestBytes", "WavecrestText", "WavecrestCReduce"],
            swiftSettings: optimized),
        .target(
            name: "WavecrestHTTP",
            dependencies: ["WavecrestSystem", "WavecrestText", "WavecrestCZlib"],
            swiftSettings: optimized),
        .target(name: "WavecrestCrypto", dependencies: ["WavecrestCCrypto"]),
        .target(
            name: "WavecrestSystem",
            dependencies: ["WavecrestBytes", "WavecrestCSystem", "WavecrestCSeccomp"]),
        .target(name: "WavecrestAdmission"),
        .target(name: "WavecrestBytes"),
        .target(name: "WavecrestSchemas", dependencies: ["WavecrestText"]),
        .target(name: "WavecrestOptions", dependencies: ["WavecrestText"]),
        .target(name: "WavecrestText"),

        .plugin(name: "EmbedWebFiles", capability: .buildTool()),

        // Each C module has one importer, which fences its unsafe code.
        shim("Crypto"),  // Needs libssl-dev, and does not link it.
        shim("Curl"),  // Needs libcurl4-openssl-dev, and does not link it.
        // Needs libjpeg-dev, and does not link it.
        .target(name: "WavecrestCImage", dependencies: ["WavecrestCPNG"], path: "Sources/C/Image"),
        // Uses libavformat-dev if it is there, and does not link it.
        shim("Libav", settings: [.unsafeFlags(["-O2"])]),
        shim("Pango", settings: pangoHeaders),  // Needs libpango1.0-dev, and does not link it.
        shim("Reduce", settings: [.unsafeFlags(["-O2"])]),
        shim("Samples", settings: [.unsafeFlags(["-O2"])]),
        shim("Signal", settings: [.unsafeFlags(["-O2"])]),
        shim("Soxr"),  // Needs libsoxr-dev, and does not link it.
        shim("System", settings: [.define("_GNU_SOURCE")]),
        library("Ebur128", pkgConfig: "libebur128", apt: "libebur128-dev"),
        library("Mpg123", pkgConfig: "libmpg123", apt: "libmpg123-dev"),
        library("Opus", pkgConfig: "opus", apt: "libopus-dev"),
        library("PNG", pkgConfig: "libpng", apt: "libpng-dev"),
        library("Seccomp", pkgConfig: "libseccomp", apt: "libseccomp-dev"),
        library("Sndfile", pkgConfig: "sndfile", apt: "libsndfile1-dev"),
        library("Vorbis", pkgConfig: "vorbis", apt: "libvorbis-dev"),
        library("Zlib", pkgConfig: "zlib", apt: "zlib1g-dev"),

        .target(
            name: "WavecrestTestSupport",
            dependencies: ["WavecrestSystem", "WavecrestText", "WavecrestCAllocations"],
            path: "Tests/WavecrestTestSupport"),
        .target(
            name: "WavecrestTestRemotes", dependencies: ["WavecrestHTTP", "WavecrestStore"],
            path: "Tests/WavecrestTestRemotes"),
        .target(name: "WavecrestCAllocations", path: "Tests/WavecrestCAllocations"),
        .executableTarget(
            name: "WavecrestTestWorker", dependencies: ["WavecrestDecoding"],
            path: "Tests/WavecrestTestWorker"),
        tests(of: "WavecrestCommands", using: ["wavecrest", "WavecrestTestRemotes"]),
        tests(
            of: "WavecrestService",
            using: [
                "WavecrestCommands", "WavecrestS3", "WavecrestTestRemotes", "WavecrestTestWorker",
            ]),
        tests(of: "WavecrestReports", using: ["WavecrestTestWorker"]),
        tests(of: "WavecrestKit", using: ["wavecrest"]),
        tests(of: "WavecrestViews", using: ["WavecrestTestWorker"]),
        tests(of: "WavecrestFetching", using: ["WavecrestTestRemotes"]),
        tests(of: "WavecrestS3", using: ["WavecrestTestRemotes"]),
        tests(of: "WavecrestStore", using: ["WavecrestTestRemotes"]),
        tests(of: "WavecrestDecoding", using: ["WavecrestTestWorker"]),
        tests(of: "WavecrestRendering"),
        tests(of: "WavecrestSignal"),
        tests(of: "WavecrestWaveform"),
        tests(of: "WavecrestHTTP"),
        tests(of: "WavecrestAdmission"),
        tests(of: "WavecrestCrypto"),
        tests(of: "WavecrestSchemas"),
        tests(of: "WavecrestText"),
        // Without package access, it sees only what a user of the released products sees.
        .testTarget(
            name: "WavecrestReleasedAPITests",
            dependencies: [
                "WavecrestCommands", "WavecrestRendering", "WavecrestSignal", "WavecrestWaveform",
            ], packageAccess: false),
        fuzzing(of: ["WavecrestCommands"]),
    ]
)

if isQuickBuild {
    for target in package.targets where [.regular, .executable, .test].contains(target.type) {
        let isSwift = target.path?.hasPrefix("Sources/C/") != true
        if isSwift, target.swiftSettings == nil {
            target.swiftSettings = [.unsafeFlags(["-Onone"])]
        }
    }
}
