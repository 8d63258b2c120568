enum Jobs {
    /// Every job that a worker can be given.
    static let all: [any Job.Type] = [
        AnalysisJob.self,
        InfoJob.self,
        MeasureJob.self,
        SpectrogramJob.self,
        SpectrumJob.self,
        SummaryJob.self,
    ]

    /// How a job's type is named to a worker, which is the same program.
    static func number(of type: any Job.Type) -> Int {
        guard let index = all.firstIndex(where: { $0 == type }) else {
            preconditionFailure("\(type) is not listed in Jobs.all")
        }
        return index
    }
}
