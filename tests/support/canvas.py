"""A small Canvas: it imports a QTI package and marks entries, quirks included."""

import re
from decimal import Decimal
from zipfile import ZipFile

from lxml import etree

from support.lms_quizzes import text_of


def parsed(data):
    return etree.fromstring(re.sub(rb' xmlns="[^"]*"', b"", data, count=1))


class Item:
    def __init__(self, element):
        self.element, self.ident = element, element.get("ident")
        (first, self.kind), (_, self.points) = ([each.text for each in f] for f in element.iter("qtimetadatafield"))
        assert first == "question_type"
        self.html = element.findtext("presentation/material/mattext")
        self.text = text_of(self.html)
        self.feedback = {each.get("ident"): each.findtext(".//mattext") for each in element.iter("itemfeedback")}
        self.options = {
            each.get("ident"): each.findtext(".//mattext") for each in element.iterfind(".//render_choice/*")
        }

    def accepts(self, typed):
        """The page rounds the entry to four decimals, and every listed number is right, whatever its score."""
        entry = Decimal(f"{float(typed):.4f}")
        ranges = zip(self.element.iter("vargte"), self.element.iter("varlte"), strict=True)
        listed = [Decimal(each.text) for each in self.element.iter("varequal")]
        return entry in listed or any(Decimal(low.text) <= entry <= Decimal(high.text) for low, high in ranges)

    def picked(self, at):
        """Whether that option is right, and its feedback."""
        ident = list(self.options)[at]
        right = self.element.xpath(".//respcondition[setvar='100']//varequal/text()")
        return right == [ident], text_of(self.feedback.get(f"{ident}_fb", ""))


class Package:
    def __init__(self, folder):
        with ZipFile(folder / "private" / "canvas.zip") as archive:
            self.files = {name: archive.read(name) for name in archive.namelist()}
        self.manifest = parsed(self.files["imsmanifest.xml"])
        assert {"imsmanifest.xml", *self.manifest.xpath("//file/@href")} == set(self.files)
        (path,) = self.manifest.xpath("//resource[@type='imsqti_xmlv1p2']/file/@href")
        self.quiz = parsed(self.files[path])
        settings = f"{self.quiz[0].get('ident')}/assessment_meta.xml"
        assert self.manifest.xpath(f"//resource[@href='{settings}']/@type")[0].endswith("learning-application-resource")
        self.settings = parsed(self.files[settings])
        self.groups = []
        for section in self.quiz.iterfind("assessment/section/section"):
            self.groups.append([Item(element) for element in section.iter("item")])
            assert section.findtext(".//selection_number") == "1"
            assert {item.points for item in self.groups[-1]} == {section.findtext(".//points_per_item")}
        idents = self.quiz.xpath("//item/@ident | //section/@ident")
        assert len(set(idents)) == len(idents) and all(re.fullmatch(r"\w+", ident) for ident in idents)
