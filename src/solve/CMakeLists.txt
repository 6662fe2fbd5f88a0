lasker_library(solve lasker_jobs lasker_search)
