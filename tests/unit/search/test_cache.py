"""The search cache keeps to its bounds, and to what is in use."""

from application.search.cache import Digest, TextCache
from domain.search.prefilter import Summary
from domain.text.code_pages import CodePages

STAMP, PAGES = (1,), CodePages()


def search(cache, folder):
    """Goes through 100 files of 10 kB, and returns those that the cache knew."""
    cache.begin_search()
    known = []
    for number in range(100):
        key = (folder, str(number), False)
        if digest := cache.digest(key, STAMP, PAGES):
            known.append(digest)
        elif cache.make_room():
            digest = Digest(STAMP, PAGES, Summary(bytes(5000), bytes(4900)), False, False)
            cache.keep(key, digest)
            cache.keep_text(key, digest, "x" * 10_000, is_wanted=False)
    return known


def test_a_tree_that_does_not_fit_keeps_the_part_that_does():
    cache = TextCache(digest_bytes=320_000, text_bytes=55_000)
    rounds = [search(cache, "big") for _ in range(20)]
    assert [len(known) for known in rounds] == [0] + [30] * 19
    assert sum(cache.text(digest) is not None for digest in rounds[-1]) == 5


def test_a_tree_that_is_no_longer_searched_makes_way():
    cache = TextCache(digest_bytes=320_000, text_bytes=55_000)
    search(cache, "old")
    *_, known = (search(cache, "new") for _ in range(10))
    assert (len(known), sum(cache.text(digest) is not None for digest in known)) == (30, 5)


def test_a_wanted_text_pushes_out_the_one_unused_for_longest():
    cache = TextCache(text_bytes=25_000)
    *_, (first, second, third, *_) = (search(cache, "tree") for _ in range(2))
    cache.text(first)
    cache.keep_text(("tree", "2", False), third, "x" * 10_000, is_wanted=True)
    assert [cache.text(digest) is not None for digest in (first, second, third)] == [True, False, True]


def test_a_search_that_wants_more_texts_than_fit_keeps_the_part_that_does():
    cache = TextCache(text_bytes=305_000)
    *_, known = (search(cache, "tree") for _ in range(2))
    read = []
    for _ in range(3):
        cache.begin_search()
        read.append(0)
        for number in range(50, 100):
            if cache.text(known[number]) is None:
                read[-1] += 1
                cache.keep_text(("tree", str(number), False), known[number], "x" * 10_000, is_wanted=True)
    assert read == [50, 20, 20]
