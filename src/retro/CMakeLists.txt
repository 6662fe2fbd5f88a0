lasker_library(retro lasker_games lasker_jobs)
