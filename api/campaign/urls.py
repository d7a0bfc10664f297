from rest_framework.routers import SimpleRouter

from api.campaign import captives, market, sequences, trades

router = SimpleRouter(use_regex_path=False)
router.register("sequences", sequences.SequenceViewSet, "api-sequence")
router.register("teams/<slug:slug>", market.MarketViewSet, "api-market")
router.register("trades", trades.TradeViewSet, "api-trade")
router.register("captives", captives.CaptiveViewSet, "api-captive")

urlpatterns = router.urls
