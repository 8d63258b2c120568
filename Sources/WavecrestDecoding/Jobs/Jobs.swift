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
}
