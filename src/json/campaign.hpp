#pragma once

#include "json/json.hpp"
#include "solve/campaign/campaign.hpp"

namespace lasker {

Json campaign_json(const CampaignStatus& status);
Json campaign_jobs_json(const std::vector<CampaignJob>& jobs);

}  // namespace lasker
