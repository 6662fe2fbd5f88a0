lasker_library(api lasker_mine lasker_jobs lasker_search lasker_solve lasker_book lasker_learn lasker_explore lasker_record lasker_match)
lasker_embed(lasker_api laska_network ${PROJECT_SOURCE_DIR}/data/laska.network)
lasker_embed(lasker_api international_network ${PROJECT_SOURCE_DIR}/data/international.network)
lasker_embed(lasker_api laska_book ${PROJECT_SOURCE_DIR}/data/laska.book)
