"""The widget in Chromium, against the real server. The tests are in one module so that they share a browser."""

import re

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

SEARCH_MESSAGE = "Somewhere quiet under £1,500 a month"
XSS_PAYLOAD = '<img src=x onerror="window.hit=1"><script>window.hit=1</script> [a](javascript:window.hit=1)'
MESSAGE_BY_KIND = {
    "assess": "Is Quillgate safe, cheap and touristy?",
    "overview": "Tell me about Sallowdock",
    "compare": "Compare Elvermere and Dunnerby on price and safety",
    "evidence": "Quotes on safety in Quillgate",
    "figures": "Figures for Elvermere",
    "trends": "What's changing in Sallowdock?",
    "similar": "Like Elvermere but cheaper",
    "recommend": SEARCH_MESSAGE,
}


def extract_words(text):
    return re.findall(r"[\w£%]+", text)


def find_accessibility_violations(widget):
    violations = Axe().run(widget.page).response["violations"]
    return [(rule["id"], node["target"], node["failureSummary"]) for rule in violations for node in rule["nodes"]]


def expire_conversations(bot, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(bot.conversation_store, "_ttl_seconds", 0)
        bot.conversation_store.delete_expired()


@pytest.mark.parametrize(("width", "theme"), [(390, "light"), (1280, "dark")])
def test_widget_renders_every_answer_kind_completely_and_accessibly(open_widget, server, width, theme):
    widget = open_widget(server, width, color_scheme=theme)
    request_urls = []
    widget.page.on("request", lambda request: request_urls.append(request.url))
    expect(widget.page.locator(".examples button")).to_have_count(5)
    assert find_accessibility_violations(widget) == []
    for kind, question in MESSAGE_BY_KIND.items():
        answer = widget.ask_question(question)
        assert answer["kind"] == kind
        rendered_text = "".join(extract_words(widget.last_answer.text_content()))
        sentences = [*answer["notes"], *answer["footnotes"], *answer["suggestions"]]
        for section in answer["sections"]:
            sentences += [section["heading"], *(line["text"] for line in section["lines"]), *section["said"]]
            sentences += [quote["text"] + quote["credit"] for quote in section["quotes"]]
        fragments = [fragment for sentence in sentences for fragment in sentence.split(" · ")]
        assert [fragment for fragment in fragments if "".join(extract_words(fragment)) not in rendered_text] == []
    assert widget.page.locator(".transcript").evaluate("node => node.scrollWidth - node.clientWidth") == 0
    assert find_accessibility_violations(widget) == []
    if width < 960:
        widget.get_button("Show on the map").click()
    widget.page.get_by_label("Shade by").select_option("Safety")
    expect(widget.page.get_by_role("list", name="Key")).to_contain_text("safer than most")
    assert find_accessibility_violations(widget) == []
    assert all(url.startswith(server) for url in request_urls)
    assert widget.console_messages == []


def test_verdict_card_scales_opinion_bar_and_gauge(open_widget, server):
    widget = open_widget(server)
    [section] = widget.ask_question("Is Quillgate safe?")["sections"]
    verdict, indicator = section["verdict"], section["lines"][0]["figure"]
    positive_width, negative_width = (
        segment.bounding_box()["width"] for segment in widget.last_answer.locator(".bar i").all()
    )
    assert positive_width / negative_width == pytest.approx(verdict["positive"] / verdict["negative"], rel=0.02)
    assert indicator["value"] > indicator["high"]
    high_tick_box, value_box = (
        widget.last_answer.locator(selector).first.bounding_box() for selector in (".ticks :text('high')", ".scale b")
    )
    scale_box = widget.last_answer.locator(".scale").first.bounding_box()
    assert (
        high_tick_box["x"] + high_tick_box["width"]
        < value_box["x"] + value_box["width"]
        <= scale_box["x"] + scale_box["width"]
    )


def test_descriptive_aspect_uses_neutral_tone(open_widget, server):
    widget = open_widget(server)
    assert widget.ask_question("Is Tarnmouth touristy?")["sections"][0]["verdict"]["verdict"] == "positive"
    expect(widget.last_answer.locator(".badge")).to_have_attribute("data-tone", "neutral-high")
    expect(widget.last_answer.locator("[data-tone=positive], [data-tone=negative]")).to_have_count(0)


def test_buttons_send_messages_and_disappear_from_older_answers(open_widget, server):
    widget = open_widget(server)
    search_answer = widget.ask_question(SEARCH_MESSAGE)
    assert search_answer["limits"] == {"rent_pcm": 1500}
    relaxed_answer = widget.wait_for_answer(widget.page.get_by_role("button", name="Remove up to £1,500").click)
    assert relaxed_answer["limits"] == {}
    comparison_answer = widget.wait_for_answer(widget.get_button("Compare the first two").click)
    assert comparison_answer["areas"] == [section["area"] for section in relaxed_answer["sections"][:2]]
    expect(widget.answers.first.get_by_role("button")).to_have_count(0)
    expect(widget.input).to_be_focused()


def test_conversation_persists_across_reload_and_tabs(open_widget, server):
    widget = open_widget(server)
    headline = widget.ask_question(SEARCH_MESSAGE)["headline"]
    widget.page.reload()
    expect(widget.last_answer.locator(".headline")).to_have_text(headline)
    assert open_widget(server, same_context_as=widget).ask_question("Greener")["limits"] == {"rent_pcm": 1500}
    expect(widget.questions).to_contain_text([SEARCH_MESSAGE, "Greener"])


def test_new_chat_clears_transcript_and_dialogue_state(open_widget, server):
    widget = open_widget(server)
    widget.ask_question(SEARCH_MESSAGE)
    widget.get_button("New chat").click()
    widget.page.reload()
    expect(widget.page.locator(".welcome")).to_be_visible()
    assert widget.ask_question("Best areas for green space")["limits"] == {}


@pytest.mark.parametrize("reloaded", [True, False])
def test_expired_conversation_shows_notice(open_widget, server, bot, monkeypatch, reloaded):
    widget = open_widget(server)
    widget.ask_question(SEARCH_MESSAGE)
    expire_conversations(bot, monkeypatch)
    notice = widget.page.locator(".expiry")
    if reloaded:
        widget.page.reload()
        expect(notice).to_be_in_viewport()
        expect(widget.last_answer.get_by_role("button")).to_have_count(0)
    assert widget.ask_question("Best areas for green space")["limits"] == {}
    expect(notice).to_contain_text("no longer remember")
    expect(notice).to_be_in_viewport()


def test_transcript_scrolls_to_headline_of_long_answer(open_widget, server):
    widget = open_widget(server, 390, 600)
    widget.ask_question(MESSAGE_BY_KIND["overview"])
    widget.ask_question(MESSAGE_BY_KIND["assess"])
    expect(widget.last_answer.locator(".headline")).to_be_in_viewport(ratio=1)
    expect(widget.last_answer.locator(".suggestions")).not_to_be_in_viewport()


@pytest.mark.parametrize("dropped_direction", ["request", "response"])
def test_retry_after_network_error_runs_one_turn(open_widget, server, dropped_direction):
    def get_page_headlines(widget, request_next_page):
        return widget.ask_question("Best areas for quiet")["headline"], request_next_page()["headline"]

    control_widget, retrying_widget = open_widget(server), open_widget(server)

    def abort_request(route):
        if dropped_direction == "response":
            route.fetch()
        route.abort()

    def request_next_page_with_retry():
        retrying_widget.page.route("**/messages", abort_request, times=1)
        retrying_widget.get_button("Show more areas").click()
        expect(retrying_widget.page.get_by_role("status")).to_have_text("The connection was lost.")
        return retrying_widget.wait_for_answer(retrying_widget.get_button("Try again").click)

    assert get_page_headlines(retrying_widget, request_next_page_with_retry) == get_page_headlines(
        control_widget, lambda: control_widget.ask_question("Show more areas")
    )
    expect(retrying_widget.answers).to_have_count(2)
    expect(retrying_widget.questions).to_have_count(2)


def test_reload_resends_pending_message(open_widget, server):
    widget = open_widget(server)
    widget.page.route("**/messages", lambda route: None, times=1)
    with widget.page.expect_request("**/messages"):
        widget.submit_message("Tell me about Elvermere")
    widget.page.reload()
    expect(widget.answers).to_contain_text(["Elvermere"])


def test_untrusted_text_is_not_parsed_as_html(open_widget, server):
    def inject_payload(route):
        response_body = route.fetch().json()
        [answer] = response_body["answers"]
        answer |= {
            "notes": [XSS_PAYLOAD],
            "suggestions": [XSS_PAYLOAD],
            "chips": [{"label": XSS_PAYLOAD, "remove": XSS_PAYLOAD}],
        }
        quotes = answer["sections"][0]["quotes"]
        urls = ("javascript:window.hit=1", " data:text/html,x", "https://forum.example/1")
        quotes[:] = [quotes[0] | {"text": XSS_PAYLOAD, "credit": XSS_PAYLOAD, "url": url} for url in urls]
        answer["sections"][0] |= {"title": XSS_PAYLOAD, "outcome": XSS_PAYLOAD, "said": [XSS_PAYLOAD]}
        answer["sections"][0]["lines"][0] |= {"label": XSS_PAYLOAD, "words": XSS_PAYLOAD, "stress": "<script>"}
        route.fulfill(json=response_body)

    # The page's Content-Security-Policy would mask an injection that a host site without one would run.
    widget = open_widget(server, bypass_csp=True)
    widget.ask_question(XSS_PAYLOAD)
    expect(widget.questions).to_contain_text([XSS_PAYLOAD])
    widget.page.route("**/messages", inject_payload)
    widget.ask_question("Is Quillgate safe?")
    expect(widget.last_answer.locator("blockquote")).to_have_text([XSS_PAYLOAD] * 3)
    expect(widget.page.locator(".app img, .app script")).to_have_count(0)
    assert [link.get_attribute("href") for link in widget.last_answer.locator("a").all()] == ["https://forum.example/1"]
    assert widget.page.evaluate("window.hit") is None


def test_autocomplete_replaces_prefix_at_caret(open_widget, server):
    widget = open_widget(server)
    options = widget.page.get_by_role("listbox").get_by_role("option")
    with widget.page.expect_response("**/places"):
        widget.page.reload()
    widget.input.fill("is  safe at night?")
    widget.input.evaluate("input => input.setSelectionRange(3, 3)")
    widget.input.press_sequentially("orrins c")
    expect(options).to_have_text(["Orrin's Cross", "Orrin's Cross station"])
    assert find_accessibility_violations(widget) == []
    widget.input.press("ArrowDown")
    widget.input.press("Enter")
    expect(widget.input).to_have_value("is Orrin's Cross safe at night?")
    widget.input.fill("compare Dunnerby and brindi")
    widget.input.press("Tab")
    expect(widget.input).to_have_value("compare Dunnerby and Brindlecote ")
    widget.input.fill("somewhere qui")
    expect(options).to_have_count(0)


def test_map_highlights_results_and_handles_mouse_and_keyboard(open_widget, server):
    widget = open_widget(server)
    result_areas = [section["area"] for section in widget.ask_question(SEARCH_MESSAGE)["sections"]]
    expected_pins = [f"{position}{area.partition(' (')[0]}" for position, area in enumerate(result_areas, 1)]
    expect(widget.page.locator(".pin")).to_have_text(expected_pins)
    widget.get_button("Show the whole city").click()
    assert widget.wait_for_answer(widget.page.locator("path[data-name=Elvermere]").first.click)["areas"] == [
        "Elvermere"
    ]
    menu = widget.page.get_by_label("Shade by")
    expect(menu).not_to_contain_text("Diversity")
    menu.select_option("Price")
    expect(widget.page.locator("path[data-name=Gullmarsh]")).to_have_attribute("data-tone", "positive")
    menu.press("Shift+Tab")
    widget.page.keyboard.press("ArrowRight")
    expect(widget.page.locator(".readout")).to_have_text("Orrin's Cross: cheaper than most")
    answer = widget.wait_for_answer(lambda: widget.page.keyboard.press("Enter"))
    assert (answer["areas"], answer["aspects"]) == (["Orrin's Cross"], ["price"])


def test_map_renders_points_without_outlines(open_widget, server, marlowick):
    widget = open_widget(server, 390)
    widget.page.route("**/outlines", lambda route: route.fulfill(json={"features": []}))
    widget.get_button("Map").click()
    expect(widget.page.locator("path.point")).to_have_count(len(marlowick.city.areas))
    point_box = widget.page.locator("path[data-name=Yarlsey]").bounding_box()
    point_center = (point_box["x"] + point_box["width"] / 2, point_box["y"] + point_box["height"] / 2)
    assert widget.wait_for_answer(lambda: widget.page.mouse.click(*point_center))["areas"] == ["Yarlsey"]
    expect(widget.last_answer).to_be_visible()


def test_script_tag_embeds_widget_on_allowed_origin(open_widget, serve, host_site):
    widget = open_widget(f"{host_site}/?{serve(allowed_origins=(host_site,))}")
    launcher = widget.get_button("Ask about Marlowick")
    launcher.click()
    assert widget.ask_question("Is Elvermere quiet?")["areas"] == ["Elvermere"]
    line = widget.last_answer.locator(".card p").first
    expect(line).to_have_css("letter-spacing", "normal")
    expect(line).to_have_css("font-size", "13.5px")
    expect(widget.last_answer.locator(".headline")).not_to_have_css("color", "rgb(255, 0, 0)")
    assert [target for _, target, _ in find_accessibility_violations(widget) if "purlieu-widget" in str(target)] == []
    widget.page.reload()
    expect(widget.last_answer).to_be_visible()
    expect(widget.input).not_to_be_focused()
    widget.input.press("Escape")
    expect(launcher).to_be_focused()
    assert [line for line in widget.console_messages if "favicon" not in line] == []


def test_disallowed_origin_logs_required_setting(open_widget, server, host_site):
    widget = open_widget(f"{host_site}/?{server}")
    widget.get_button("Ask about Marlowick").click()
    widget.submit_message("Is Elvermere quiet?")
    expect(widget.page.locator(".turn .error")).to_contain_text("isn't set up")
    assert any(f"PURLIEU_ALLOWED_ORIGINS={host_site}" in line for line in widget.console_messages)
