"""A SCORM 1.2 package that opens on one page. That page's side of the standard is in templates/scripts/scorm/."""

import io
from collections.abc import Mapping
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from bayesquiz.exercises.formats.lms.html import xml

_PAGE = "index.html"
_LONGEST_TITLE = 200
_MANIFEST = """\
<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="{identifier}" version="1"
    xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2" xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata><schema>ADL SCORM</schema><schemaversion>1.2</schemaversion></metadata>
  <organizations default="{identifier}-contents">
    <organization identifier="{identifier}-contents">
      <title>{title}</title>
      <item identifier="{identifier}-item" identifierref="{identifier}-page"><title>{title}</title></item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="{identifier}-page" type="webcontent" adlcp:scormtype="sco" href="{page}">
{files}
    </resource>
  </resources>
</manifest>
"""


def scorm_package(html: str, *, title: str, identifier: str, beside: Mapping[str, bytes] | None = None) -> bytes:
    """The zip to upload. Students' work is kept when a package is replaced by one with the same `identifier`."""
    files = {_PAGE: html.encode(), **(beside or {})}
    listed = "\n".join(f'      <file href="{quote(name)}"/>' for name in files)
    manifest = _MANIFEST.format(identifier=xml(identifier), title=xml(title[:_LONGEST_TITLE]), page=_PAGE, files=listed)
    file = io.BytesIO()
    with ZipFile(file, "w") as archive:
        # A ZipInfo has a fixed date, so that the same page gives the same bytes.
        archive.writestr(ZipInfo("imsmanifest.xml"), manifest, ZIP_DEFLATED)
        for name, content in files.items():
            archive.writestr(ZipInfo(name), content, ZIP_DEFLATED)
    return file.getvalue()
