"""What Herdlens needs of Streamlit and no public name offers. A test guards it."""

from streamlit.runtime.scriptrunner import get_script_run_ctx  # noqa: TID251
from streamlit.typing import UploadedFile


def release_upload(upload: UploadedFile) -> None:
    """Streamlit would hold every upload until its browser tab closes."""
    run = get_script_run_ctx()
    if run and (remove := getattr(run.uploaded_file_mgr, "remove_file", None)):
        remove(run.session_id, upload.file_id)
    upload.close()
